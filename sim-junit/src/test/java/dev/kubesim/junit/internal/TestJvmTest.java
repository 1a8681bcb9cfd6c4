package dev.kubesim.junit.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class TestJvmTest {
  private static TestJvm started(String... options) {
    return new TestJvm(List.of(options));
  }

  @Test
  void aWorkerAddsToTheFileThatTheTestsJacocoWrites() {
    assertThat(started("-ea", "-javaagent:/m2/org.jacoco.agent-0.8.14-runtime.jar=destfile=a.exec").coverageOptions())
        .singleElement().asString()
        .startsWith("-javaagent:/m2/org.jacoco.agent-0.8.14-runtime.jar=destfile=a.exec,append=true,");
    assertThat(started("-javaagent:build/jacocoagent.jar").coverageOptions()).singleElement().asString()
        .startsWith("-javaagent:build/jacocoagent.jar=append=true,");
  }

  @Test
  void noOtherAgentReachesAWorkerNorAJacocoThatServesAPort() {
    assertThat(started("-javaagent:/jacoco/mockito.jar", "-javaagent:jacocoagent.jar=output=tcpserver,port=6300")
        .coverageOptions()).isEmpty();
  }

  @Test
  void aModulesTestsComeFirstAndThenItsModules() {
    assertThat(started("--patch-module=shop=test-classes").classpath("classes" + File.pathSeparator + "a.jar", "b.jar"))
        .map(Path::toString).containsExactly("test-classes", "classes", "a.jar", "b.jar");
  }
}
