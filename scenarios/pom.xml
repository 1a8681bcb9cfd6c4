<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kubesim</groupId>
    <artifactId>kubesim-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>scenarios</artifactId>
  <description>Scenario files, and sample operators in broken and fixed pairs.</description>

  <properties>
    <!-- A release that can miss a spec edit made just before a status patch. -->
    <josdk.lossy.version>5.3.2</josdk.lossy.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.javaoperatorsdk</groupId>
      <artifactId>operator-framework-core</artifactId>
      <version>${josdk.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-client</artifactId>
      <version>${fabric8.version}</version>
      <exclusions>
        <exclusion>
          <groupId>io.fabric8</groupId>
          <artifactId>kubernetes-httpclient-vertx</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-httpclient-jdk</artifactId>
      <version>${fabric8.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <!-- For the samples on the kit. A simulation supplies it. -->
      <groupId>dev.kubesim</groupId>
      <artifactId>sim-controllers</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.kubesim</groupId>
      <artifactId>reports</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <KUBECONFIG>${project.basedir}/src/test/resources/kubeconfig</KUBECONFIG>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <!-- Scenario files name these folders, so that each picks its own release of the SDK. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>common-libraries</id>
            <phase>process-classes</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>io.javaoperatorsdk</excludeGroupIds>
              <outputDirectory>${project.build.directory}/lib/common</outputDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
          <execution>
            <id>sdk-releases</id>
            <phase>process-classes</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>io.javaoperatorsdk</groupId>
                  <artifactId>operator-framework-core</artifactId>
                  <version>${josdk.version}</version>
                  <outputDirectory>${project.build.directory}/lib/josdk-${josdk.version}</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>io.javaoperatorsdk</groupId>
                  <artifactId>operator-framework-core</artifactId>
                  <version>${josdk.lossy.version}</version>
                  <outputDirectory>${project.build.directory}/lib/josdk-${josdk.lossy.version}</outputDirectory>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Thousands of runs in place of tens: mvn verify -Psweep -pl scenarios -am -->
      <id>sweep</id>
      <properties>
        <test.jvm.options>-Dkubesim.sweep=true</test.jvm.options>
      </properties>
    </profile>
  </profiles>
</project>
