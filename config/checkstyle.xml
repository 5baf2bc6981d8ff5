<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job and bugs are Error Prone's; this holds what is left. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileLength"><property name="max" value="600"/></module>
  <!-- What authors of plugins, scripts and embedding programs use has Javadoc throughout. -->
  <module name="SuppressionSingleFilter">
    <property name="id" value="api"/>
    <property name="files" value="^(?!.*main.java.io.millrace.(api\W|designer.api\W|testkit\W|core.embedding\W|script.(AbstractScript|Script|ScriptResult|rows.ComponentScript)\.java))"/>
  </module>
  <module name="TreeWalker">
    <module name="JavadocVariable"><property name="id" value="api"/><property name="accessModifiers" value="public, protected"/></module>
    <module name="MissingJavadocMethod"><property name="id" value="api"/><property name="scope" value="protected"/></module>
    <module name="MissingJavadocType"><property name="id" value="api"/><property name="scope" value="protected"/></module>
    <module name="AvoidStarImport"/>
    <module name="ConstantName"/>
    <module name="DefaultComesLast"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FinalClass"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="IllegalImport"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodLength"><property name="max" value="90"/></module>
    <module name="MethodName"/>
    <module name="ModifierOrder"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="PackageName"><property name="format" value="^(?!.*\.(util|impl|common)\b)[a-z]+(\.[a-z][a-z0-9]*)*$"/></module>
    <module name="ParameterName"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="TypeName"/>
    <module name="UpperEll"/>
  </module>
</module>
