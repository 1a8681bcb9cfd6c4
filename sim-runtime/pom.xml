<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kubesim</groupId>
    <artifactId>kubesim-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sim-runtime</artifactId>
  <name>kubesim runtime</name>
  <description>The event loop, its clock and seeded choices.</description>

  <properties>
    <module.name>dev.kubesim.runtime</module.name>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>
</project>
