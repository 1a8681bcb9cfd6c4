package dev.kubesim.junit.internal;

import dev.kubesim.reports.internal.Toolchain;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/** What a test JVM needs. This class and its callers load on Java 17, so that they can say what is missing. */
public final class Prerequisites {
  private static final int JAVA = 25;

  private Prerequisites() {}

  public static void require(int javaVersion) {
    if (System.getProperty("os.name").startsWith("Windows")) {
      throw new ExtensionConfigurationException("kubesim's simulations do not run on Windows; run the tests under WSL");
    }
    if (javaVersion != JAVA) {
      throw new ExtensionConfigurationException(
          """
              kubesim's simulations need JDK 25, and this test is running on Java %d.
              In an IDE, pick a JDK 25 for the test. Otherwise install one (https://adoptium.net), and have the build use it.
              Your code can still be compiled for an older release. With Gradle, add this to the build script:

              %s
              With Maven, add this to <build><plugins>:

              %s"""
              .formatted(javaVersion, Toolchain.GRADLE, Toolchain.PLUGIN));
    }
  }

  /** The test's class path, which workers run with. */
  static List<Path> classpath() {
    List<Path> entries =
        TestJvm.current().classpath(System.getProperty("jdk.module.path", ""), System.getProperty("java.class.path"));
    if (ClassLoader.getSystemResource(Prerequisites.class.getName().replace('.', '/') + ".class") == null) {
      throw new ExtensionConfigurationException("""
          kubesim starts JVMs with the test's class path, and this test was loaded in some other way.
          With Maven, add this to the <configuration> of maven-surefire-plugin:

          <forkCount>1</forkCount>
          <useSystemClassLoader>true</useSystemClassLoader>
          """);
    }
    return entries;
  }
}
