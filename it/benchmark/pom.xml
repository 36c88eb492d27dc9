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

  <artifactId>lanner-benchmark</artifactId>
  <description>Runs Lanner, ActiveMQ Artemis and ActiveMQ Classic side by side.</description>

  <properties>
    <artemis.version>2.57.0</artemis.version>
    <classic.version>6.3.3</classic.version>
    <classic.libraries>org.fusesource,com.fasterxml</classic.libraries>
    <benchmark.args/>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>jakarta.jms</groupId>
      <artifactId>jakarta.jms-api</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <!-- Lanner runs from its own jar, so its libraries must not displace the versions that the peers chose. -->
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-client</artifactId>
      <exclusions>
        <exclusion>
          <groupId>io.netty</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-server</artifactId>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.artemis</groupId>
      <artifactId>artemis-jakarta-server</artifactId>
      <version>${artemis.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.activemq</groupId>
      <artifactId>activemq-kahadb-store</artifactId>
      <version>${classic.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Each provider's JVM gets only its own libraries, listed in target/NAME.classpath. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <includeScope>runtime</includeScope>
        </configuration>
        <executions>
          <execution>
            <id>harness</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeGroupIds>info.picocli,jakarta.jms</includeGroupIds>
              <outputFile>${project.build.directory}/harness.classpath</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>artemis</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <excludeGroupIds>dev.lanner,info.picocli,${classic.libraries}</excludeGroupIds>
              <!-- By name, because Artemis has one library in the group of Classic. -->
              <excludeArtifactIds>activemq-broker,activemq-client,activemq-kahadb-store,activemq-openwire-legacy,activemq-protobuf</excludeArtifactIds>
              <outputFile>${project.build.directory}/artemis.classpath</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>classic</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeGroupIds>org.apache.activemq,${classic.libraries},jakarta,org.slf4j</includeGroupIds>
              <excludeArtifactIds>activemq-artemis-native</excludeArtifactIds>
              <outputFile>${project.build.directory}/classic.classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn -Pbenchmark -Dquick -DskipTests verify -Dbenchmark.args="durable-1 express" -->
    <profile>
      <id>benchmark</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>-classpath %classpath dev.lanner.benchmark.Benchmark ${benchmark.args}</commandlineArgs>
                  <workingDirectory>${maven.multiModuleProjectDirectory}</workingDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
