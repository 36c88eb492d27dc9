<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <!-- Every mode is stated, so that the builder's umask cannot lock the service's account out. -->
  <fileSets>
    <fileSet>
      <directory>src/main/archive</directory>
      <outputDirectory>.</outputDirectory>
      <excludes>
        <exclude>bin/lanner</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
      <includes>
        <include>libraries.txt</include>
        <include>**/*LICENSE*</include>
        <include>**/*NOTICE*</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>../resource-adapter/setup</directory>
      <outputDirectory>adapter</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>../docs</directory>
      <outputDirectory>docs</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <!-- The docs link to them. What builds and tests them works only in a clone. -->
    <fileSet>
      <directory>../samples</directory>
      <outputDirectory>samples</outputDirectory>
      <excludes>
        <exclude>*/pom.xml</exclude>
        <exclude>*/run</exclude>
        <exclude>*/src/test/**</exclude>
        <exclude>*/target/**</exclude>
        <exclude>**/*-data/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>src/main/archive/bin/lanner</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../provider/server/target/lanner.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>../resource-adapter/target/lanner.rar</source>
      <outputDirectory>adapter</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>
</assembly>
