@echo off
rem Starts Millrace. It writes nothing into an installation.
setlocal
for %%d in ("%~dp0..") do set "INSTALLATION=%%~fd"

rem What a checkout builds lies in target\millrace, and uses the checkout's own examples and manual.
set "CONTENT=%INSTALLATION%"
if not exist "%CONTENT%\docs" for %%d in ("%INSTALLATION%\..\..") do set "CONTENT=%%~fd"

set "JAVA="
for %%j in (java.exe) do set "JAVA=%%~$PATH:j"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
if exist "%INSTALLATION%\runtime\bin\java.exe" set "JAVA=%INSTALLATION%\runtime\bin\java.exe"
if not exist "%JAVA%" (
  echo millrace: Java was not found. Install Java 17 or later, or set JAVA_HOME. 1>&2
  exit /b 2
)

set "TUNING=-XX:+UseG1GC"
for %%c in (run validate test eval preview render plugins history jobs import) do if "%~1"=="%%c" set "TUNING=-XX:+UseParallelGC -Xms32m -XX:GCTimeRatio=19 -XX:Tier3InvocationThreshold=1000 -XX:Tier3MinInvocationThreshold=5 -XX:Tier3CompileThreshold=5000 -XX:Tier4InvocationThreshold=40000 -XX:Tier4MinInvocationThreshold=30 -XX:Tier4CompileThreshold=60000 -XX:Tier4BackEdgeThreshold=1000000 -XX:InlineSmallCode=1000 -Djava.awt.headless=true"
set "SPARK="
if exist "%INSTALLATION%\spark\java-options" set SPARK="@%INSTALLATION%\spark\java-options"
set "HEAP="
set "HEAP_SIZE="
set "PORT="
set "AGENT="
set "SUSPEND=n"
if "%~1"=="run" set "SUSPEND=y"
for %%c in (validate test eval preview render plugins history jobs import) do if "%~1"=="%%c" goto launch
:arguments
if "%~1"=="" goto memory
rem cmd splits arguments at = too, so this also finds --memory=512m. Each line is parsed for every argument, so all are quoted.
if "%~1"=="--memory" set "HEAP_SIZE=%~2"
if "%~1"=="--debug-port" set "PORT=%~2"
shift /1
goto arguments

:memory
if not defined HEAP_SIZE goto debug
rem A bad size is left for the program to refuse.
set HEAP_SIZE| findstr /r /i /x "HEAP_SIZE=[1-9][0-9]*g HEAP_SIZE=3[2-9]m HEAP_SIZE=[4-9][0-9]m HEAP_SIZE=[1-9][0-9][0-9][0-9]*m" >nul && set "HEAP=-Xmx%HEAP_SIZE%"

:debug
if not defined PORT goto launch
"%JAVA%" -Dfile.encoding=UTF-8 -cp "%INSTALLATION%\lib\*" io.millrace.cli.DebugPortCheck "%PORT%" 1>&2
if errorlevel 1 exit /b 2
if "%SUSPEND%"=="y" echo millrace: waiting for a debugger to attach to 127.0.0.1:%PORT%. 1>&2
if "%SUSPEND%"=="n" echo millrace: a debugger can attach to 127.0.0.1:%PORT%. 1>&2
rem Whoever attaches can run any code, so only this machine may. Unless quiet, the agent prints to stdout.
set "AGENT=-agentlib:jdwp=transport=dt_socket,server=y,quiet=y,suspend=%SUSPEND%,address=127.0.0.1:%PORT%"

:launch
"%JAVA%" -XX:+DisplayVMOutputToStderr -Xlog:disable "-Xlog:all=warning:stderr" %TUNING% --enable-native-access=ALL-UNNAMED %SPARK% %HEAP% %AGENT% %MILLRACE_JAVA_OPTIONS% -Dsun.misc.unsafe.memory.access=allow -Dfile.encoding=UTF-8 "-Dmillrace.tasks=%INSTALLATION%\tasks" "-Dmillrace.installation=%INSTALLATION%" "-Dmillrace.examples=%CONTENT%\examples" "-Dmillrace.manual=%CONTENT%\docs" -cp "%INSTALLATION%\lib\*" io.millrace.cli.Main %*
exit /b %ERRORLEVEL%
