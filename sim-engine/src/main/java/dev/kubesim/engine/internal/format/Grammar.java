package dev.kubesim.engine.internal.format;

import static dev.kubesim.engine.internal.format.Types.COUNT;
import static dev.kubesim.engine.internal.format.Types.DURATION;
import static dev.kubesim.engine.internal.format.Types.FLAG;
import static dev.kubesim.engine.internal.format.Types.TEXT;
import static dev.kubesim.engine.internal.format.Types.TEXTS;
import static dev.kubesim.engine.internal.format.Types.TEXT_MAP;
import static dev.kubesim.engine.internal.format.Types.choice;
import static dev.kubesim.engine.internal.format.Types.listOf;
import static dev.kubesim.engine.internal.format.Types.range;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.engine.result.Figure;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.FaultKind;
import java.util.List;
import java.util.stream.Stream;

/** The mappings of a scenario file, for its readers and for editors. Those of steps come from their records. */
final class Grammar {
  static final int MOST_REPLICAS = 100;
  static final List<String> PROGRAMS = List.of("main", "jar", "reconcilers", "builtin", "kit", "factories");
  static final List<String> CHECK_FORMS = List.of("count", "matches", "cel", "java");
  static final JsonObject STEP = JsonObject.EMPTY.with("$ref", "#/definitions/step");

  private static final JsonObject BUILTIN = choice(BuiltinControllers.names().stream());

  static final Keys FIELD_REF =
      Keys.NONE.required("fieldPath", TEXT, "Such as metadata.name").optional("apiVersion", TEXT, "");
  static final Keys RESOURCE_REF = Keys.NONE.required("resource", TEXT, "Such as limits.memory")
      .optional("containerName", TEXT, "").optional("divisor", TEXT, "");
  static final Keys KEY_REF =
      Keys.NONE.required("name", TEXT, "").required("key", TEXT, "").optional("optional", FLAG, "");
  static final Keys VALUE_FROM = Keys.NONE.optional("fieldRef", FIELD_REF.schema(), "A field of the Pod")
      .optional("resourceFieldRef", RESOURCE_REF.schema(), "A limit or a request of the container")
      .optional("configMapKeyRef", KEY_REF.schema(), "A key of a ConfigMap")
      .optional("secretKeyRef", KEY_REF.schema(), "A key of a Secret");
  private static final JsonObject ENV = Types.mapOf(Types.anyOf(TEXT, Types.NULL,
      Keys.NONE.required("valueFrom", Types.withOneOf(VALUE_FROM, VALUE_FROM.names()), "As in a Pod").schema()));

  /** What a controller runs, and so what a step can replace. */
  static final Keys CODE = Keys.NONE.optional("main", TEXT, "A class with a main method")
      .optional("jar", TEXT, "An executable jar, run as java -jar would run it")
      .optional("reconcilers", TEXTS, "Java Operator SDK reconciler classes, run in one operator")
      .optional("args", TEXTS, "Arguments for main, jar or kit").optional("env", ENV, "Environment variables")
      .optional("properties", TEXT_MAP, "System properties")
      .optional("classpath", TEXTS, "Folders and jars; lib/* is every jar in lib")
      .optional("factories", TEXTS, "How a replay file holds a Java test's reconcilers");

  static final Keys SETUP_ENTRY = Keys.NONE.required("manifests", Types.MANIFESTS, "")
      .optional("namespace", TEXT, "The namespace of objects that name none");

  static final Keys CONTROLLER = CODE
      .optional("builtin", BUILTIN, "One of kubesim's own controllers")
      .optional("kit", TEXT, "A class that is written on the controller kit")
      .optional("name", TEXT, "A DNS label. Processes are called NAME-0, NAME-1 and so on")
      .optional("replicas", range(0, MOST_REPLICAS), "How many processes")
      .optional("serviceAccount", TEXT, "NAME or NAMESPACE/NAME. Requests then need RBAC rules")
      .optional("deployment", TEXT, "NAME or NAMESPACE/NAME of a Deployment in setup, whose Pods it runs as")
      .optional("container", TEXT, "Which of that Deployment's containers it is");

  static final Keys COUNTING = Keys.NONE.required("kind", TEXT, "Such as Pod")
      .optional("namespace", TEXT, "A namespace, or * for all").optional("owner", TEXT, "NAME or KIND/NAME")
      .optional("selector", TEXT, "A label selector, such as app=shop").optional("phase", TEXT, "Such as Running")
      .optional("atLeast", COUNT, "").optional("atMost", COUNT, "").optional("exactly", COUNT, "");

  static final Keys RULE = Keys.NONE.required("rule", TEXT, "A rule in CEL")
      .optional("each", TEXT, "A kind, for each of whose objects the rule must hold as self");

  static final Keys CHECK = Keys.NONE.optional("count", COUNTING.schema(), "Bounds the number of live objects")
      .optional("matches", Types.OBJECT, "Part of an object, with at least its kind")
      .optional("cel", Types.anyOf(TEXT, RULE.schema()), "A rule in CEL")
      .optional("java", TEXT, "How a replay file holds a Java test's assertions")
      .optional("name", TEXT, "What reports call this check");

  static final Keys POD_COMMAND = Keys.NONE.required("command", TEXT, "Its words, where * is any text")
      .optional("stdout", TEXT, "").optional("stderr", TEXT, "").optional("exitCode", range(0, 255), "");

  static final Keys POD_RULE = Keys.NONE.optional("image", TEXT, "The whole image name, where * is any text")
      .optional("selector", TEXT, "The Pod's labels").optional("startup", DURATION, "How long it takes to run")
      .optional("readyAfter", DURATION, "How long it then takes to be ready").optional("neverReady", FLAG, "")
      .optional("imageMissing", FLAG, "").optional("runTime", DURATION, "When it exits")
      .optional("exitCode", range(0, 255), "").optional("shutdown", DURATION, "How long it takes to stop")
      .optional("exec", listOf(POD_COMMAND.schema()), "Answers to commands; the first that fits decides")
      .optional("log", TEXT, "What its log holds")
      .optional("handler", TEXT, "A java.util.spi.ToolProvider that runs other commands");

  static final Keys CLUSTER = Keys.NONE.optional("controllers", FLAG, "false leaves the API server alone")
      .optional("without", listOf(BUILTIN), "Built-in controllers to leave out")
      .optional("pods", listOf(POD_RULE.schema()), "How containers behave; the first rule that matches decides");

  static final Keys FAKE = Keys.NONE.optional("name", TEXT, "").required("type", TEXT, "An interface")
      .required("class", TEXT, "Its implementation")
      .optional("replaces", TEXTS, "Methods that give the real client, as CLASS#METHOD");

  static final Keys SERVICE = Keys.NONE.required("host", TEXT, "The name that it answers for, over http and https")
      .required("class", TEXT, "A com.sun.net.httpserver.HttpHandler")
      .optional("classpath", TEXTS, "Where that class is, if not with the first controller");

  static final Keys REPLICA_COUNT = Keys.NONE.required("kind", TEXT, "").required("path", TEXT, "Such as .spec.size");

  static final Keys LIMITS = Keys.NONE.optional("settle", DURATION, "The virtual time allowed for settling")
      .optional("chain", range(1, Integer.MAX_VALUE), "How many writes, each triggered by the last, make a hot loop");

  static final Keys BUDGETS = Stream.of(Figure.values())
      .map(figure -> Keys.NONE.optional(figure.label(),
          figure.isTime() ? DURATION : figure == Figure.REQUESTS ? Types.anyOf(COUNT, Types.mapOf(COUNT)) : COUNT,
          "A limit on each run's " + figure.words()))
      .reduce(Keys.NONE, Keys::and);

  private static final JsonObject CHECKS = listOf(Types.withOneOf(CHECK, CHECK_FORMS));

  static final Keys SPEC = Keys.NONE
      .optional("setup", Types.anyOf(listOf(Types.anyOf(SETUP_ENTRY.schema(), Types.MANIFESTS)), Types.MANIFESTS),
          "Applied before any controller starts")
      .required("controllers", listOf(Types.withOneOf(CONTROLLER, PROGRAMS)).with("minItems", 1), "What is under test")
      .optional("steps", listOf(STEP), "What a user does to the cluster")
      .optional("faults",
          listOf(choice(Stream.concat(Stream.of(FaultKind.values()).map(FaultKind::label), Stream.of("standard")))),
          "Left out, the default mix; [] for none")
      .optional("always", CHECKS, "Judged after every write")
      .optional("eventually", CHECKS, "Judged once faults have healed and the cluster has settled")
      .optional("ignore", listOf(choice(Stream.of(BuiltinCheck.values()).map(BuiltinCheck::label))),
          "Built-in checks to turn off")
      .optional("expectFailing", TEXTS, "Objects whose reconciles may fail for good, as KIND or KIND/NAME")
      .optional("replicaCounts", listOf(REPLICA_COUNT.schema()),
          "Where kinds with no scale subresource keep their count")
      .optional("cluster", CLUSTER.schema(), "What runs beside the API server")
      .optional("limits", LIMITS.schema(), "When a run stops waiting")
      .optional("services", listOf(SERVICE.schema()), "HTTP APIs that the controllers call")
      .optional("fakes", listOf(FAKE.schema()), "Stand-ins for services outside the cluster")
      .optional("budgets", BUDGETS.schema(), "Limits on the controllers' work in each run");

  static final Keys METADATA =
      Keys.NONE.required("name", TEXT, "").optional("labels", TEXT_MAP, "").optional("annotations", TEXT_MAP, "");

  static final Keys SCENARIO = Keys.NONE.required("apiVersion", choice(Stream.of(ScenarioReader.API_VERSION)), "")
      .required("kind", choice(Stream.of(ScenarioReader.KIND)), "").required("metadata", METADATA.schema(), "")
      .required("spec", SPEC.schema(), "");

  static final Keys VALUES = Keys.NONE
      .optional("range", Types.anyOf(COUNT.without("minimum"), listOf(COUNT.without("minimum"))),
          "The lowest and the highest")
      .optional("oneOf", listOf(JsonObject.EMPTY), "");

  private Grammar() {}
}
