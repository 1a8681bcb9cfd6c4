<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kubesim</groupId>
    <artifactId>kubesim-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sim-agent</artifactId>
  <name>kubesim agent</name>
  <description>Runs ordinary threaded Java code on the event loop, as processes that can crash.</description>

  <properties>
    <module.name>dev.kubesim.agent</module.name>
    <!-- javac refuses to export JDK internals together with a release flag. -->
    <maven.compiler.release/>
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
    <test.jvm.options>"-javaagent:${project.build.directory}/${project.build.finalName}.jar"</test.jvm.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kubesim</groupId>
      <artifactId>sim-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <configuration>
            <!-- The JDK's internals cannot be exported to a release. -->
            <release combine.self="override"/>
            <additionalOptions combine.children="append">
              <option>--add-exports=java.base/jdk.internal.access=ALL-UNNAMED</option>
              <option>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED</option>
              <option>--add-exports=java.base/jdk.internal.reflect=ALL-UNNAMED</option>
              <option>--add-exports=java.base/sun.net=ALL-UNNAMED</option>
              <option>--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED</option>
              <option>--add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED</option>
              <option>--add-exports=java.management/sun.management=ALL-UNNAMED</option>
            </additionalOptions>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-exports=java.base/jdk.internal.access=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/jdk.internal.reflect=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/sun.net=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED</arg>
            <arg>--add-exports=java.management/sun.management=ALL-UNNAMED</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <!-- An agent must be a jar, and tests need it, so it is made before they run. -->
            <id>default-jar</id>
            <phase>process-classes</phase>
            <configuration>
              <archive>
                <manifestEntries>
                  <Premain-Class>dev.kubesim.agent.internal.Premain</Premain-Class>
                  <Agent-Class>dev.kubesim.agent.internal.Premain</Agent-Class>
                  <Can-Redefine-Classes>true</Can-Redefine-Classes>
                  <Can-Retransform-Classes>true</Can-Retransform-Classes>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
