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

  <artifactId>lanner-embedded-web</artifactId>
  <description>The HTTP port and declarations for lanner.rar, with their libraries renamed, so that they cannot clash with a server's own.</description>

  <!-- The adapter cannot rename these itself: that would also cut the client off from the application's own Jackson. -->
  <dependencies>
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-web</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Or a second build would shade the first one's jar, and keep its old classes. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>dev.lanner:lanner-core</exclude>
                  <exclude>dev.lanner:lanner-client</exclude>
                  <exclude>jakarta.jms:*</exclude>
                  <exclude>org.jspecify:*</exclude>
                </excludes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>org.tomlj</pattern>
                  <shadedPattern>dev.lanner.shaded.tomlj</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>dev.lanner.shaded.jackson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.javalin</pattern>
                  <shadedPattern>dev.lanner.shaded.javalin</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.eclipse.jetty</pattern>
                  <shadedPattern>dev.lanner.shaded.jetty</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>jakarta.servlet</pattern>
                  <shadedPattern>dev.lanner.shaded.servlet</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>kotlin</pattern>
                  <shadedPattern>dev.lanner.shaded.kotlin</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.slf4j</pattern>
                  <shadedPattern>dev.lanner.shaded.slf4j</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.micrometer</pattern>
                  <shadedPattern>dev.lanner.shaded.micrometer</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.prometheus</pattern>
                  <shadedPattern>dev.lanner.shaded.prometheus</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.codahale</pattern>
                  <shadedPattern>dev.lanner.shaded.codahale</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.HdrHistogram</pattern>
                  <shadedPattern>dev.lanner.shaded.hdrhistogram</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/*.kotlin_module</exclude>
                    <exclude>META-INF/micrometer-*.properties</exclude>
                    <exclude>jakarta/servlet/resources/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
