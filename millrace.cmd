@echo off
rem Starts Millrace from a checkout, building it first if the sources have changed.
setlocal
set "MILLRACE_ROOT=%~dp0"
set "APP=%MILLRACE_ROOT%target\millrace"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

if not exist "%APP%\built" goto build
powershell -NoProfile -Command "Set-Location -LiteralPath $env:MILLRACE_ROOT; $built = (Get-Item target\millrace\built).LastWriteTime; if (@(Get-Item pom.xml, *\pom.xml, *\*\pom.xml) + @(Get-Item icons, *\*\src\main) + @(Get-Item icons, *\*\src\main | Get-ChildItem -Recurse) | Where-Object LastWriteTime -gt $built) { exit 1 }"
if not errorlevel 1 goto start

:build
echo millrace: building from the sources. The first time, this downloads libraries and takes a minute or two. 1>&2
if exist "%APP%" rmdir /s /q "%APP%"
pushd "%MILLRACE_ROOT%"
call mvnw.cmd -B -q -Dmaven.test.skip=true package 1>&2
set "STATUS=%ERRORLEVEL%"
popd
if not "%STATUS%"=="0" (
  echo millrace: the build failed. It needs a JDK 17 or later and, the first time, the network. 1>&2
  exit /b 2
)
type nul > "%APP%\built"

:start
set "TUNING=-XX:+UseG1GC"
for %%c in (run validate eval preview render plugins) do if "%~1"=="%%c" set "TUNING=-XX:+UseParallelGC -Xms32m -XX:GCTimeRatio=19 -Djava.awt.headless=true"
set "HEAP="
set "PORT="
set "AGENT="
set "SUSPEND=n"
if "%~1"=="run" set "SUSPEND=y"
for %%c in (validate eval preview render plugins) do if "%~1"=="%%c" goto launch
:arguments
if "%~1"=="" goto debug
rem cmd splits arguments at = too, so this also finds --memory=512m. A bad size is left for the program to refuse.
if "%~1"=="--memory" (echo %~2| findstr /r /i /x "[1-9][0-9]*g 3[2-9]m [4-9][0-9]m [1-9][0-9][0-9][0-9]*m" >nul && set "HEAP=-Xmx%~2")
if "%~1"=="--debug-port" set "PORT=%~2"
shift /1
goto arguments

:debug
if not defined PORT goto launch
"%JAVA%" -Dfile.encoding=UTF-8 -cp "%APP%\lib\*" io.millrace.cli.DebugPortCheck "%PORT%" 1>&2
if errorlevel 1 exit /b 2
if "%SUSPEND%"=="y" echo millrace: waiting for a debugger to attach to 127.0.0.1:%PORT%. 1>&2
if "%SUSPEND%"=="n" echo millrace: a debugger can attach to 127.0.0.1:%PORT%. 1>&2
rem Whoever attaches can run any code, so only this machine may. Unless quiet, the agent prints to stdout.
set "AGENT=-agentlib:jdwp=transport=dt_socket,server=y,quiet=y,suspend=%SUSPEND%,address=127.0.0.1:%PORT%"

:launch
"%JAVA%" -XX:+DisplayVMOutputToStderr -Xlog:disable "-Xlog:all=warning:stderr" %TUNING% %HEAP% %AGENT% %MILLRACE_JAVA_OPTIONS% -Dfile.encoding=UTF-8 "-Dmillrace.tasks=%APP%\tasks" "-Dmillrace.examples=%MILLRACE_ROOT%examples" -cp "%APP%\lib\*" io.millrace.cli.Main %*
exit /b %ERRORLEVEL%
