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

  <artifactId>lanner-faults</artifactId>
  <description>Killed processes, failing disks, bad frames, and the rules on imports.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-manager</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-narayana</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-resource-adapter</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- For the steps of two-phase commit, which both crash matrices share. -->
    <dependency>
      <groupId>dev.lanner</groupId>
      <artifactId>lanner-servers</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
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
      <!-- Tests named *IT run the packaged lanner.jar. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <junit.jupiter.execution.timeout.default>180s</junit.jupiter.execution.timeout.default>
            <!-- Each long run is off until its profile gives its size. -->
            <soak.minutes>${soak.minutes}</soak.minutes>
            <kills.count>${kills.count}</kills.count>
            <cluster.rounds>${cluster.rounds}</cluster.rounds>
            <stops.seconds>${stops.seconds}</stops.seconds>
            <disk.mebibytes>${disk.mebibytes}</disk.mebibytes>
            <strace.rounds>${strace.rounds}</strace.rounds>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <!-- Long runs, one at a time: mvn verify -pl it/faults -am -DskipTests -Psoak -Dsoak.minutes=120 -->
  <profiles>
    <!-- Needs Linux. A short run fails as not flat, because its first quarter is too short to warm up. -->
    <profile>
      <id>soak</id>
      <properties>
        <it.test>SoakIT</it.test>
        <soak.minutes>60</soak.minutes>
        <skipITs>false</skipITs>
      </properties>
    </profile>
    <!-- SIGKILL at random moments. -->
    <profile>
      <id>kills</id>
      <properties>
        <it.test>RandomKillIT</it.test>
        <kills.count>1000</kills.count>
        <skipITs>false</skipITs>
      </properties>
    </profile>
    <!-- Kills, pauses, partitions and wiped disks against a cluster. Needs root on Linux, unshare, ip and nft. -->
    <profile>
      <id>cluster-faults</id>
      <properties>
        <it.test>ClusterStormIT</it.test>
        <cluster.rounds>200</cluster.rounds>
        <skipITs>false</skipITs>
      </properties>
    </profile>
    <!-- SIGSTOP for each of these lengths, and SIGCONT. -->
    <profile>
      <id>stops</id>
      <properties>
        <it.test>StopAndResumeIT</it.test>
        <stops.seconds>1,7,15,40,70,330</stops.seconds>
        <skipITs>false</skipITs>
      </properties>
    </profile>
    <!-- Needs root on Linux, loop devices and mkfs.ext4. An ext4 of 128 MiB is too small for its backlog. -->
    <profile>
      <id>full-disk</id>
      <properties>
        <it.test>FullDiskIT</it.test>
        <disk.mebibytes>160</disk.mebibytes>
        <skipITs>false</skipITs>
      </properties>
    </profile>
    <!-- Needs Linux and strace. -->
    <profile>
      <id>strace</id>
      <properties>
        <it.test>FlushTraceIT</it.test>
        <strace.rounds>20</strace.rounds>
        <skipITs>false</skipITs>
      </properties>
    </profile>
    <!-- More than a server with 256 MiB of heap can hold. Needs Linux, 12,000 file handles and 5 GiB of free memory. -->
    <profile>
      <id>overload</id>
      <properties>
        <it.test>OverloadIT</it.test>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <argLine>-Xmx4g</argLine>
              <systemPropertyVariables>
                <overload>true</overload>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The simulation, until it has had a million crashes. -->
    <profile>
      <id>million-crashes</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <test>SimulationTest</test>
              <forkedProcessTimeoutInSeconds>0</forkedProcessTimeoutInSeconds>
              <systemPropertyVariables>
                <crashes>1000000</crashes>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Plants one fault at a time, which the checks must catch. -->
    <profile>
      <id>planted-faults</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <test>PlantedFaultsTest</test>
              <forkedProcessTimeoutInSeconds>0</forkedProcessTimeoutInSeconds>
              <systemPropertyVariables>
                <planted-faults>true</planted-faults>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
