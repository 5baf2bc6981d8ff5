<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>millrace-task-plugins</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>control</artifactId>
  <description>The stock tasks and Foreach loops, and the File connection.</description>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../../icons</directory>
        <targetPath>io/millrace/control</targetPath>
        <includes>
          <include>expression-task.svg</include>
          <include>log-message.svg</include>
          <include>fail.svg</include>
          <include>wait.svg</include>
          <include>foreach-loop.svg</include>
        </includes>
      </resource>
      <resource>
        <directory>../../icons</directory>
        <targetPath>io/millrace/control/filesystem</targetPath>
        <includes>
          <include>file-system.svg</include>
          <include>connection-file.svg</include>
        </includes>
      </resource>
      <resource>
        <directory>../../icons</directory>
        <targetPath>io/millrace/control/process</targetPath>
        <includes>
          <include>execute-process.svg</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
