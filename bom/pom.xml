<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <!-- It has no parent, whose choice of JUnit and Jackson would be imported with it. -->
  <groupId>dev.kubesim</groupId>
  <artifactId>kubesim-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>kubesim BOM</name>
  <description>One version for all of kubesim's libraries.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.kubesim</groupId>
        <artifactId>sim-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kubesim</groupId>
        <artifactId>sim-agent</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kubesim</groupId>
        <artifactId>sim-apiserver</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kubesim</groupId>
        <artifactId>sim-controllers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kubesim</groupId>
        <artifactId>sim-http</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kubesim</groupId>
        <artifactId>sim-fabric8</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kubesim</groupId>
        <artifactId>sim-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kubesim</groupId>
        <artifactId>reports</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kubesim</groupId>
        <artifactId>sim-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kubesim</groupId>
        <artifactId>sim-jmh</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <!-- "mvn spotless:apply" looks for it in every module. -->
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <!-- Publishing: mvn -Prelease -Dgpg.keyname=KEY deploy -->
      <id>sign</id>
      <activation>
        <property>
          <name>gpg.keyname</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-gpg-plugin</artifactId>
            <version>3.2.8</version>
            <executions>
              <execution>
                <goals>
                  <goal>sign</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
