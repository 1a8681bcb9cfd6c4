package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.engine.scenario.Step;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code init} makes of a project's files. */
class FirstScenarioTest {
  private static final OperatorScan MAIN =
      new OperatorScan(Optional.empty(), Optional.of("Shop"), List.of(), List.of(), List.of());
  private static final String RBAC = """
      {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: shops},
       rules: [{apiGroups: [example.com], resources: ["*"], verbs: ["*"]}]}
      ---
      {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: shops},
       roleRef: {kind: Role, name: shops}, subjects: [{kind: ServiceAccount, name: robot, namespace: ops}]}
      """;
  private static final String POD = """
      {serviceAccountName: robot, containers: [{name: proxy, image: proxy}, {name: manager, image: a}]}""";

  @TempDir
  private Path project;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(project.resolve(name).resolveSibling(""));
    return Files.writeString(project.resolve(name), text);
  }

  private static String deployment(String name, String pod) {
    return """
        {apiVersion: apps/v1, kind: Deployment, metadata: {name: %s}, spec: {selector: {matchLabels: {app: a}},
         template: {metadata: {labels: {app: a}}, spec: %s}}}
        """.formatted(name, pod);
  }

  private FirstScenario first() throws IOException {
    write("target/classes/META-INF/fabric8/crd.yml",
        Files.readString(Path.of("../scenarios/manifests/webapp-crd.yaml")));
    return new FirstScenario(MAIN, ProjectManifests.in(MavenBuild.asItIs(project)), project,
        project.resolve("first.yaml"));
  }

  private Scenario read(FirstScenario first) throws IOException {
    return ScenarioFiles.read(write("first.yaml", first.text()));
  }

  @Test
  void theOperatorsDeploymentComesWithWhatItNeedsAndNothingThatIsRefused() throws IOException {
    write("config/database.yaml", deployment("database", "{containers: [{name: db, image: db}]}"));
    write("src/main/resources/operand.yaml", deployment("a-controller", POD));
    write("config/manager.yaml", deployment("shop", POD)
        + "---\n{apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: a}}");
    write("config/rbac/role.yaml", RBAC);
    write("samples/a.yaml", "{apiVersion: example.com/v1, kind: WebApp, metadata: {name: bad}, spec: {replicas: -1}}");
    write("samples/b.yaml", Files.readString(Path.of("../scenarios/manifests/shop.yaml")));

    FirstScenario first = first();
    Scenario scenario = read(first);

    assertThat(scenario.controllers().getFirst().deployment())
        .contains(new Controller.Deployment("ops", "shop", "manager", true));
    assertThat(scenario.setup()).map(it -> it.object().text("kind")).containsExactlyInAnyOrder("Namespace",
        "CustomResourceDefinition", "Deployment", "Role", "RoleBinding", "ServiceAccount");
    assertThat(first.text()).contains("\"config/rbac/role.yaml\"",
        "apply: {manifests: \"samples/b.yaml\", namespace: \"ops\"}");
    assertThat(first.notes()).satisfiesExactly(note -> assertThat(note).startsWith("left out the ServiceMonitor"),
        note -> assertThat(note).startsWith("left out the WebApp").contains("spec.replicas"));
  }

  @Test
  void barePodsBecomeADeploymentAndLackingRolesAreMadeUp() throws IOException {
    for (int i = 1; i <= 2; i++) {
      write("k8s/" + i + ".yaml", "{apiVersion: v1, kind: Pod, metadata: {name: operator-%d}, spec: %s}".formatted(i,
          POD.replace("image: a", "image: " + project.getFileName())));
    }

    FirstScenario first = first();

    assertThat(read(first).controllers().getFirst().replicas()).isEqualTo(2);
    assertThat(String.join("\n", first.notes())).contains("found no RBAC", "bare Pods", "makes one up");
  }

  @Test
  void anObjectThatARunRefusesIsLeftOut() throws IOException {
    Path sample = write("shop.yaml", Files.readString(Path.of("../scenarios/manifests/shop.yaml")));
    FirstScenario first = first();
    BadScenarioException refusal = new BadScenarioException(new Origin(sample.toString(), 1), "a webhook denied it");

    assertThat(first.leaveOut(refusal, project.resolve("first.yaml"))).isTrue();
    assertThat(first.leaveOut(refusal, project.resolve("first.yaml"))).isFalse();
    assertThat(read(first).steps()).noneMatch(Step.Request.class::isInstance);
    assertThat(first.notes().getLast()).endsWith("a webhook denied it");
  }

  @ParameterizedTest
  @CsvSource({"Start-Class: Shop, a, true", "Class-Path: lib/b.jar, a, true", "Class-Path: lib/gone.jar, a, false",
      "Name-Only: a, io/fabric8/kubernetes/client/KubernetesClient.class, true", "Name-Only: a, a, false"})
  void aJarIsUsedOnlyIfItHasItsLibraries(String attribute, String entry, boolean used) throws IOException {
    write("target/lib/b.jar", "");
    write("target/broken.jar", "no jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(project.resolve("target/a.jar")))) {
      jar.putNextEntry(new JarEntry(JarFile.MANIFEST_NAME));
      jar.write(("Main-Class: Shop\n" + attribute + "\n").getBytes(StandardCharsets.UTF_8));
      jar.putNextEntry(new JarEntry(entry));
    }

    assertThat(ProjectJar.in(project.resolve("target")))
        .isEqualTo(Optional.of(project.resolve("target/a.jar")).filter(_ -> used));
  }

  @Test
  void aReconcilerThatNeedsInjectionIsNeverBuiltByHand() throws IOException {
    Path classes = project.resolve("classes");
    Path source = write("Reconciler.java", """
        package io.javaoperatorsdk.operator.api.reconciler;
        public interface Reconciler {}
        @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Inject {}
        abstract class Base implements Reconciler { @Inject Object client; }
        class Shops extends Base {}
        """);
    ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-d", classes.toString(),
        source.toString());

    assertThatThrownBy(() -> OperatorScan.find(Optional.empty(), List.of(classes), new Origin("here", 0)))
        .hasMessageContaining("Shops needs arguments or injection");
  }
}
