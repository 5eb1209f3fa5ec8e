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

  <artifactId>parley-multiset</artifactId>
  <description>Private intersection, union and reduction of multisets, and the protocols built on them.</description>

  <properties>
    <animal.sniffer.skip>false</animal.sniffer.skip>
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
      <artifactId>parley-gmp</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
