<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.parley</groupId>
    <artifactId>parley</artifactId>
    <version>2.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>parley-l1</artifactId>
  <description>The L1 language for mixed protocols: its compiler, run time and built-in functions.</description>

  <properties>
    <parley.noLibrary>false</parley.noLibrary>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-crypto</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-arithmetic</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-garbled</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-gmp</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
