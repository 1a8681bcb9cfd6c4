package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.access.Authorizer;
import dev.kubesim.apiserver.internal.crd.AdmissionExpression;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.Cause;
import dev.kubesim.apiserver.internal.webhook.Attributes;
import dev.kubesim.apiserver.internal.webhook.MatchConditions;
import dev.kubesim.apiserver.internal.webhook.WriteMatcher;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Enforces the ValidatingAdmissionPolicies, once for each binding and each object of parameters. */
final class AdmissionPolicies {
  private static final String GROUP = "admissionregistration.k8s.io";
  private static final Map<String, Integer> CODES =
      Map.of("Forbidden", 403, "Unauthorized", 401, "RequestEntityTooLarge", 413);

  private final ServerState cluster;
  private final Authorizer authorizer;
  private final WriteMatcher matcher;

  /** Why a policy would refuse a write. */
  private record Objection(String message, String reason) {}

  AdmissionPolicies(ServerState cluster, Authorizer authorizer) {
    this.cluster = cluster;
    this.authorizer = authorizer;
    this.matcher = new WriteMatcher(cluster.store(), cluster.registry());
  }

  boolean exist() {
    return !bindings().isEmpty();
  }

  /** Whether the rules of any policy pass a test. */
  boolean anyHasRules(Predicate<JsonArray> test) {
    return exist() && policies().values().stream()
        .anyMatch(policy -> test.test(policy.object("spec").object("matchConstraints").array("resourceRules")));
  }

  private Map<ObjectKey, JsonObject> policies() {
    return cluster.store().objects(GROUP, "validatingadmissionpolicies");
  }

  private Collection<JsonObject> bindings() {
    return cluster.store().objects(GROUP, "validatingadmissionpolicybindings").values();
  }

  void validate(Attributes write, List<String> warnings) {
    if (write.type().kind().startsWith("ValidatingAdmissionPolicy") || write.isBehindView()) {
      return;
    }
    for (JsonObject binding : bindings()) {
      String name = binding.object("spec").text("policyName");
      JsonObject policy = policies().get(new ObjectKey("", name));
      Optional<ResourceType> version = policy == null || matched(binding.object("spec").object("matchResources"),
          write).isEmpty() ? Optional.empty() : matched(policy.object("spec").object("matchConstraints"), write);
      if (policy != null && version.isPresent()) {
        for (Objection objection : objections(policy.object("spec"), binding.object("spec"), write, version.get())) {
          act(objection, "ValidatingAdmissionPolicy '" + name + "' with binding '" + Metadata.name(binding) + "'",
              binding.object("spec").array("validationActions").texts(), write, warnings);
        }
      }
    }
  }

  private Optional<ResourceType> matched(JsonObject resources, Attributes write) {
    String policy = resources.text("matchPolicy");
    if (!matcher.selects(resources, write)
        || matcher.covered(resources.array("excludeResourceRules"), policy, write).isPresent()) {
      return Optional.empty();
    }
    return resources.has("resourceRules")
        ? matcher.covered(resources.array("resourceRules"), policy, write)
        : Optional.of(write.type());
  }

  private static void act(Objection objection, String source, List<String> actions, Attributes write,
      List<String> warnings) {
    if (actions.contains("Warn")) {
      warnings.add("Validation failed for " + source + ": " + objection.message());
    }
    if (actions.contains("Deny")) {
      String why = source + " denied request: " + objection.message();
      ResourceType type = write.type();
      String reason = objection.reason().isEmpty() ? "Invalid" : objection.reason();
      throw ApiFailure.of(CODES.getOrDefault(reason, 422), reason,
          ApiFailure.forbidden(type.group(), type.plural(), write.key().name(), why).getMessage())
          .withDetails(ApiFailure.details(type.group(), type.plural(), write.key().name()))
          .because(List.of(new Cause("", why, "")));
    }
  }

  private List<Objection> objections(JsonObject policy, JsonObject binding, Attributes write, ResourceType version) {
    Map<String, Object> variables = cluster.convert(write, version).variables(version, authorizer);
    variables.put("namespaceObject", AdmissionExpression.value(matcher.home(write)));
    List<Objection> objections = new ArrayList<>();
    Consumer<String> onError = error -> {
      if (!policy.text("failurePolicy").equals("Ignore")) {
        objections.add(new Objection(error, ""));
      }
    };
    try {
      for (Json params : params(policy.object("paramKind"), binding.object("paramRef"), write)) {
        variables.put("params", AdmissionExpression.value(params));
        if (MatchConditions.hold(policy, () -> variables)) {
          define(policy.array("variables"), variables);
          policy.array("validations").objects().forEach(rule -> check(rule, variables, objections, onError));
        }
      }
    } catch (IllegalArgumentException e) {
      onError.accept(String.valueOf(e.getMessage()));
    }
    return objections;
  }

  private List<? extends Json> params(JsonObject kind, JsonObject reference, Attributes write) {
    if (kind.isEmpty() || reference.isEmpty()) {
      return List.of(Json.Null.INSTANCE);
    }
    Resource resource = cluster.registry().findKind(kind.text("apiVersion"), kind.text("kind")).orElseThrow(
        () -> new IllegalArgumentException("failed to configure policy: failed to find resource referenced by "
            + "paramKind: '" + kind.text("apiVersion") + ", Kind=" + kind.text("kind") + "'"));
    String namespace = reference.has("namespace") ? reference.text("namespace") : write.key().namespace();
    if (resource.type().namespaced() && namespace.isEmpty()) {
      throw new IllegalArgumentException("failed to configure binding: cannot use namespaced paramRef in policy "
          + "binding that matches cluster-scoped resources");
    }
    LabelSelector selector = LabelSelector.of(reference.object("selector"));
    List<JsonObject> found = cluster.objects(resource).stream()
        .filter(object -> (!resource.type().namespaced() || Metadata.namespace(object).equals(namespace))
            && (reference.has("name")
                ? Metadata.name(object).equals(reference.text("name"))
                : selector.matches(Metadata.labels(object))))
        .toList();
    if (found.isEmpty() && reference.text("parameterNotFoundAction").equals("Deny")) {
      throw new IllegalArgumentException(
          "failed to configure binding: no params found for policy binding with `Deny` parameterNotFoundAction");
    }
    return found;
  }

  /** A variable that cannot be worked out is left undefined, and so fails only the expressions that use it. */
  private static void define(JsonArray definitions, Map<String, Object> variables) {
    Map<String, Object> defined = new HashMap<>();
    variables.put("variables", defined);
    for (JsonObject definition : definitions.objects()) {
      valueOf(definition.text("expression"), variables).ifPresent(value -> defined.put(definition.text("name"), value));
    }
  }

  private static Optional<Object> valueOf(String expression, Map<String, Object> variables) {
    try {
      return Optional.of(AdmissionExpression.compile(expression).evaluate(variables));
    } catch (IllegalArgumentException failed) {
      return Optional.empty();
    }
  }

  private static void check(JsonObject rule, Map<String, Object> variables, List<Objection> objections,
      Consumer<String> onError) {
    String expression = rule.text("expression");
    try {
      if (Boolean.TRUE.equals(AdmissionExpression.compile(expression).evaluate(variables))) {
        return;
      }
    } catch (IllegalArgumentException e) {
      onError.accept("expression '" + expression + "' resulted in error: " + e.getMessage());
      return;
    }
    String message = rule.has("message") ? rule.text("message") : "failed expression: " + expression;
    if (rule.has("messageExpression")
        && valueOf(rule.text("messageExpression"), variables).orElse("") instanceof String text && !text.isBlank()) {
      message = text;
    }
    objections.add(new Objection(message.strip(), rule.text("reason")));
  }
}
