<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>millrace-task-plugins</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>mail</artifactId>
  <description>Send Mail and the SMTP connection.</description>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../../icons</directory>
        <targetPath>io/millrace/mail</targetPath>
        <includes>
          <include>send-mail.svg</include>
          <include>connection-smtp.svg</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
