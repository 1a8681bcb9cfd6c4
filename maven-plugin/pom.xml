<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kubesim</groupId>
    <artifactId>kubesim-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>kubesim-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>kubesim Maven plugin</name>
  <description>Builds a project, and runs the kubesim command on it with a JDK 25.</description>

  <prerequisites>
    <maven>3.8.1</maven>
  </prerequisites>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <module.name>dev.kubesim.maven</module.name>
  </properties>

  <dependencies>
    <dependency>
      <!-- Never loaded into Maven. It is the class path of the JVM that a goal starts. -->
      <groupId>dev.kubesim</groupId>
      <artifactId>sim-cli</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>3.9.12</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>3.15.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../scripts</directory>
        <targetPath>dev/kubesim/maven</targetPath>
        <includes>
          <include>find-jdk.sh</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>3.15.1</version>
        <configuration>
          <goalPrefix>kubesim</goalPrefix>
          <extractors>
            <extractor>java-annotations</extractor>
          </extractors>
          <!-- No library has goals, and kubesim's own are built for a newer Java than this plugin can read. -->
          <mojoDependencies/>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
