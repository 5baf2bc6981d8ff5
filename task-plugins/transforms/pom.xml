<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>millrace-task-plugins</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>transforms</artifactId>
  <description>The stock transformations.</description>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../../icons</directory>
        <targetPath>io/millrace/transforms</targetPath>
        <includes>
          <include>derived-column.svg</include>
          <include>conditional-split.svg</include>
          <include>transform-*.svg</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
