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

  <artifactId>lanner-manager</artifactId>
  <description>The embeddable queue manager.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2-mvstore</artifactId>
      <version>2.5.252</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-transport</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-base</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
    <!-- Only its ASN.1, to make a certificate, which the JDK cannot. All cryptography is the JDK's. -->
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
      <version>1.84</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Shares the simulated disk with the fault tests. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- PIT on the engine and the store: mvn test -pl provider/manager -am -Dquick -DskipTests -Pmutations -->
    <profile>
      <id>mutations</id>
      <properties>
        <targetClasses>dev.lanner.manager.engine.*,dev.lanner.manager.store.*</targetClasses>
        <targetTests>dev.lanner.manager.engine.*Test,dev.lanner.manager.store.*Test</targetTests>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <skipTests>false</skipTests>
              <parseSurefireConfig>false</parseSurefireConfig>
              <mutators>NEGATE_CONDITIONALS,CONDITIONALS_BOUNDARY,VOID_METHOD_CALLS</mutators>
              <avoidCallsTo>java.lang.System$Logger</avoidCallsTo>
              <excludedMethods>toString,describe*</excludedMethods>
              <!-- A survivor runs every test that reaches it, so the long ones and those with threads or processes stay out. -->
              <excludedGroups>slow</excludedGroups>
              <timeoutConstant>1500</timeoutConstant>
              <jvmArgs>-Dseeds=1,-Xmx400m,-XX:TieredStopAtLevel=1,-XX:+UseSerialGC</jvmArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
