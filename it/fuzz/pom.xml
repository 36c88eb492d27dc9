<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lanner</groupId>
    <artifactId>lanner</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>lanner-fuzz</artifactId>
  <description>Coverage-guided fuzzing of Lanner's parsers. Without -Pfuzz, only the seeds are run.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-operations</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-manager</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- For the store that every release must open. -->
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-manager</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn test -pl it/fuzz -am -Pfuzz -Dtest=FuzzTest -Dsurefire.failIfNoSpecifiedTests=false
         -Dfuzz.seconds=600 is the time for each target, and -Dfuzz.targets=names,xml chooses among those in Targets. -->
    <profile>
      <id>fuzz</id>
      <properties>
        <fuzz.seconds>60</fuzz.seconds>
      </properties>
      <dependencies>
        <!-- Not jazzer-junit, which fuzzes one target a run and writes its findings among the sources. -->
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <forkedProcessTimeoutInSeconds>0</forkedProcessTimeoutInSeconds>
              <systemPropertyVariables>
                <fuzz.seconds>${fuzz.seconds}</fuzz.seconds>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
