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

  <artifactId>parley-desktop-app</artifactId>
  <description>The desktop app: meetings, private comparisons, friends and chat in one window.</description>

  <dependencies>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-app-support</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-multiset</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-arithmetic</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel-reader</artifactId>
    </dependency>
    <dependency>
      <groupId>com.formdev</groupId>
      <artifactId>flatlaf</artifactId>
    </dependency>
    <dependency>
      <groupId>com.miglayout</groupId>
      <artifactId>miglayout-swing</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.zxing</groupId>
      <artifactId>core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-relay-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.parley</groupId>
      <artifactId>parley-keyserver</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.davidmoten</groupId>
      <artifactId>subethasmtp</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <!-- In milliseconds. At AWT's own interval for polling X11, one Robot.waitForIdle can take ten seconds. -->
            <_AWT_MAX_POLL_TIMEOUT>5</_AWT_MAX_POLL_TIMEOUT>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
