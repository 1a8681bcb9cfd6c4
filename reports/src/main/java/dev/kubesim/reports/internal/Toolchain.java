package dev.kubesim.reports.internal;

/** What the command and the JUnit extension both tell a user who is on an older JDK. */
public final class Toolchain {
  /** The lines of a POM that run its tests on a JDK 25. A constant, so that code for Java 17 can use it. */
  public static final String PLUGIN = """
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.2.0</version>
        <configuration><version>[25,26)</version></configuration>
        <executions><execution><goals><goal>select-jdk-toolchain</goal></goals></execution></executions>
      </plugin>
      """;

  /** The same for a Gradle build script, in Groovy or in Kotlin. */
  public static final String GRADLE = """
      java { toolchain { languageVersion = JavaLanguageVersion.of(25) } }
      tasks.compileJava { options.release = 17 }
      """;

  private Toolchain() {}
}
