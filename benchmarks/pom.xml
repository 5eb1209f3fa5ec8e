<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.parley</groupId>
    <artifactId>parley</artifactId>
    <version>2.0.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>parley-benchmarks</artifactId>
  <description>Measures Parley and writes the figures into docs/performance.md. Start it with benchmarks/run.</description>

  <properties>
    <jmh.version>1.37</jmh.version>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-multiset</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-arithmetic</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-gmp</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-tally</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-l1</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-garbled</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>com.n1analytics</groupId>
      <artifactId>javallier_2.10</artifactId>
      <version>0.6.0</version>
      <exclusions>
        <!-- Its GMP comes with parley-gmp, and the rest serves its command line. -->
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>org.knowm.xchart</groupId>
      <artifactId>xchart</artifactId>
      <version>3.8.8</version>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>${selenium.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
