<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>millrace-task-plugins</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>email-validator</artifactId>
  <description>A sample transformation with no editor of its own.</description>

  <properties>
    <plugin.folder>${millrace.root}/examples/email-validator/tasks</plugin.folder>
  </properties>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../../icons</directory>
        <targetPath>io/millrace/emailvalidator</targetPath>
        <includes>
          <include>email-validator.svg</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
