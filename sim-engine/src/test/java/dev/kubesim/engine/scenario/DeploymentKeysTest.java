package dev.kubesim.engine.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys for running a controller as it is shipped. */
class DeploymentKeysTest {
  @TempDir
  private Path folder;

  private static String text(String controllers, String more) {
    return """
        apiVersion: kubesim.dev/v1
        kind: Scenario
        metadata: {name: s}
        spec:
          controllers: [%s]
          %s
          setup:
            - namespace: ops
              manifests:
                - {apiVersion: apps/v1, kind: Deployment, metadata: {name: shop}, spec: {replicas: 2, template:
                    {spec: {serviceAccountName: robot, containers: [{name: proxy}, {name: manager}]}}}}
                - {apiVersion: apps/v1, kind: Deployment, metadata: {name: twin}}
                - {apiVersion: apps/v1, kind: Deployment, metadata: {name: twin, namespace: default}}
                - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: shop},
                   subjects: [{kind: ServiceAccount, name: robot}, {kind: Group, name: staff}]}
        """.formatted(controllers, more);
  }

  private Scenario read(String controllers, String more) {
    return ScenarioFiles.read(ScenarioTexts.write(folder, "s.yaml", text(controllers, more)));
  }

  @Test
  void theDeploymentGivesWhatTheScenarioDoesNot() {
    Controller plain = read("{jar: target/shop-operator-1.2.jar, deployment: shop}", "").controllers().getFirst();
    Controller own =
        read("{main: A, deployment: ops/shop, container: manager, replicas: 1, serviceAccount: a, args: []}",
            "").controllers().getFirst();

    assertThat(List.of(plain, own))
        .extracting(Controller::name, Controller::replicas, it -> it.serviceAccount().orElseThrow().user().name(),
            it -> it.deployment().orElseThrow())
        .containsExactly(
            tuple("shop", 2, "system:serviceaccount:ops:robot",
                new Controller.Deployment("ops", "shop", "proxy", true)),
            tuple("a", 1, "system:serviceaccount:ops:a", new Controller.Deployment("ops", "shop", "manager", false)));
  }

  @Test
  void aNamespaceIsMadeAndGivenToWhatNamesNone() {
    List<JsonObject> setup = read("{main: A}", "").setup().stream().map(Manifest::object).toList();

    assertThat(setup.subList(0, 4)).map(it -> Metadata.namespace(it) + "/" + Metadata.name(it))
        .containsExactly("/ops", "ops/shop", "ops/twin", "default/twin");
    assertThat(setup.getLast().array("subjects").objects()).map(it -> it.text("namespace")).containsExactly("ops", "");
  }

  @Test
  void everyKeyFitsTheSchemaAndSurvivesAsADocument() {
    String controllers = """
        {jar: a.jar, deployment: shop, env: {A: 1.10, B: {valueFrom: {fieldRef: {fieldPath: metadata.name}}}}}""";
    String more = """
        steps: [{replaceController: {main: B, classpath: [b], args: [], properties: {a: b}}}]
          cluster: {pods: [{exec: [{command: "a *", stdout: b, stderr: c, exitCode: 1}], log: d, handler: E}]}""";
    Scenario scenario = read(controllers, more);

    assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
        .getSchema(ScenarioFiles.schema().toString()).validate(text(controllers, more), InputFormat.YAML)).isEmpty();
    assertThat(ScenarioFiles.fromDocument(Json.parseObject(ScenarioFiles.toDocument(scenario).toString()), "saved"))
        .isEqualTo(scenario);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      {main: A, deployment: shp}                  | faults: [] | has no Deployment "shp"; it has ops/shop
      {main: A, deployment: twin}                 | faults: [] | say which: ops/twin, default/twin
      {main: A, deployment: ops/twin}             | faults: [] | has no containers
      {main: A, deployment: shop, container: man} | faults: [] | unknown container "man"
      {main: A, container: manager}               | faults: [] | "container" needs "deployment"
      {kit: A, deployment: shop}                  | faults: [] | "deployment" has no effect with "kit"
      {main: A, deployment: shop}, {main: B, deployment: shop} | faults: [] | already runs as this Deployment
      {main: A, deployment: shop}                 | cluster: {without: [kubelet]} | the cluster's own "kubelet"
      {main: A, env: {B: {value: c}}}             | faults: [] | unknown key "value"
      {main: A, env: {B: {valueFrom: {fieldRef: {fieldPath: name}}}}} | faults: [] | such as metadata.name
      {main: A}, {main: B}    | steps: [{replaceController: {args: [a]}}]         | a "name" that is one of a, b
      {builtin: job}          | steps: [{replaceController: {args: [a]}}]         | needs a controller with a "main"
      {main: A}               | steps: [{replaceController: {main: B, jar: b}}]   | but has main and jar
      """)
  void aMistakeIsRefusedWithItsCause(String controllers, String more, String problem) {
    assertThatThrownBy(() -> read(controllers, more)).isInstanceOf(BadScenarioException.class)
        .hasMessageMatching(".*s\\.yaml:[56]: .*").hasMessageContaining(problem);
  }
}
