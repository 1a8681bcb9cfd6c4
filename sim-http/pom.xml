<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kubesim</groupId>
    <artifactId>kubesim-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sim-http</artifactId>
  <name>kubesim HTTP server</name>
  <description>The API server on a real loopback port.</description>

  <properties>
    <module.name>dev.kubesim.http</module.name>
    <maven.compiler.release>17</maven.compiler.release>
    <jetty.version>12.1.15</jetty.version>
    <!-- The guards against hostile input promise to hold in a heap this small. -->
    <test.jvm.options>-Xmx256m</test.jvm.options>
    <excludedGroups>differential</excludedGroups>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kubesim</groupId>
      <artifactId>sim-apiserver</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-server</artifactId>
      <version>${jetty.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.websocket</groupId>
      <artifactId>jetty-websocket-jetty-server</artifactId>
      <version>${jetty.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
      <version>1.87</version>
    </dependency>
    <dependency>
      <groupId>dev.kubesim</groupId>
      <artifactId>sim-controllers</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Compares kubesim with a real kube-apiserver: see docs/fidelity.md. -->
      <id>differential</id>
      <properties>
        <excludedGroups/>
        <groups>differential</groups>
        <sequences>2000</sequences>
        <test.jvm.options>-Djqwik.tries.default=${sequences} -Dsequences=${sequences}</test.jvm.options>
      </properties>
    </profile>
    <profile>
      <!-- Has each of the 32 clients add to the shared counter 200 times. -->
      <id>soak</id>
      <properties>
        <test.jvm.options>-Xmx256m -Dadditions=200</test.jvm.options>
      </properties>
    </profile>
  </profiles>
</project>
