<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>millrace</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>millrace-task-plugins</artifactId>
  <description>What every plugin is built with. Each JAR goes to the folder in plugin.folder.</description>
  <packaging>pom</packaging>

  <modules>
    <module>flat-file</module>
    <module>excel</module>
    <module>transforms</module>
    <module>control</module>
    <module>database</module>
    <module>mail</module>
    <module>web</module>
    <module>duckdb</module>
    <module>transfer</module>
    <module>report</module>
    <module>script</module>
    <module>hello-world</module>
    <module>email-validator</module>
  </modules>

  <properties>
    <plugin.folder>${millrace.root}/target/millrace/tasks</plugin.folder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-designer-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${plugin.folder}</outputDirectory>
          <archive>
            <!-- A plugin's libraries lie in a folder beside it, and are opened only when it first needs one. -->
            <manifest>
              <addClasspath>true</addClasspath>
              <classpathPrefix>${project.artifactId}/</classpathPrefix>
            </manifest>
            <manifestEntries>
              <Millrace-Api>1</Millrace-Api>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${plugin.folder}/${project.artifactId}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
