package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.RequestTarget.Verb;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.admission.AdmissionRequest.Operation;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Uri;
import dev.kubesim.apiserver.internal.webhook.Attributes;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A request for a resource that exists, from a user who may make it, and the warnings that it has earned so far. */
record Call(ApiRequest request, RequestTarget target, User user, Resource resource, boolean dryRun,
    List<String> warnings) {
  private static final int LONGEST_MANAGER = 128;

  ResourceType type() {
    return resource.type();
  }

  ObjectKey key() {
    return new ObjectKey(target.namespace(), target.name());
  }

  /** The media type of the body, without parameters. */
  String contentType() {
    return upTo(request.headers().getOrDefault("content-type", ""), ';').strip();
  }

  /** The body, if a caller in this JVM has sent it as an object. */
  @Nullable
  JsonObject tree() {
    return request.body() instanceof Body.Tree tree && tree.json() instanceof JsonObject object ? object : null;
  }

  /** Whether the same body would be read in the same way. */
  @SuppressWarnings("ReferenceEquality") // A resource is replaced when it is defined anew.
  boolean goesTheWayOf(Call other) {
    return resource == other.resource && request.method().equals(other.request.method())
        && request.uri().equals(other.request.uri()) && request.headers().equals(other.request.headers());
  }

  /** For keeping: its sender may go on to change the request's headers or bytes. */
  Call copy() {
    Body body = request.body() instanceof Body.Bytes ? new Body.Bytes(request.body().bytes().clone()) : request.body();
    return new Call(new ApiRequest(request.method(), request.uri(), Map.copyOf(request.headers()), body), target, user,
        resource, dryRun, warnings);
  }

  boolean isApply() {
    return target.verb() == Verb.PATCH && contentType().equals(ApiRequest.APPLY_PATCH);
  }

  String manager() {
    String named = target.parameter("fieldManager");
    String agent = upTo(request.headers().getOrDefault("user-agent", ""), '/');
    return named.isEmpty() ? agent.substring(0, Math.min(agent.length(), LONGEST_MANAGER)) : named;
  }

  static String upTo(String text, char end) {
    return text.indexOf(end) < 0 ? text : text.substring(0, text.indexOf(end));
  }

  OptionalLong number(String parameter) {
    String text = target.parameter(parameter);
    try {
      return text.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(text));
    } catch (NumberFormatException e) {
      throw ApiFailure.badRequest("strconv.ParseInt: parsing \"" + text + "\": invalid syntax");
    }
  }

  Call withDryRun(boolean dry) {
    return new Call(request, target, user, resource, dry, warnings);
  }

  /** Checks the query of a create, update or patch. */
  void checkWriteOptions() {
    if (target.query().isEmpty() && !isApply()) {
      return;
    }
    ValidatedField options = ValidatedField.root(JsonObject.EMPTY, null);
    String manager = target.parameter("fieldManager");
    if (isApply() && manager.isEmpty()) {
      options.at("fieldManager").required("is required for apply patch");
    } else if (target.verb() == Verb.PATCH && !isApply() && target.query().containsKey("force")) {
      options.at("force").forbidden("may not be specified for non-apply patch");
    }
    if (manager.length() > LONGEST_MANAGER) {
      options.at("fieldManager").tooLong(LONGEST_MANAGER);
    }
    if (dryRun && !target.parameter("dryRun").equals("All")) {
      options.at("dryRun").holding(JsonArray.ofTexts(List.of(target.parameter("dryRun")))).unsupported(List.of("All"));
    }
    options.at("fieldValidation").holding(target.parameter("fieldValidation")).oneOf("", "Ignore", "Strict", "Warn");
    Verb verb = target.verb();
    options.refuseIfInvalid("meta.k8s.io", verb.name().charAt(0) + verb.label().substring(1) + "Options", "");
  }

  /** What {@code fieldValidation} makes of unknown and repeated fields: the text of a refusal, or null. */
  @Nullable
  String judge(Trail trail) {
    String mode = target.parameter("fieldValidation");
    if (mode.equals("Strict") && !trail.remarks().isEmpty()) {
      return "strict decoding error: " + String.join(", ", trail.remarks());
    }
    if (!mode.equals("Ignore")) {
      warnings.addAll(trail.remarks());
    }
    return null;
  }

  /** A create or an update. */
  Attributes admission(JsonObject object, @Nullable JsonObject old) {
    JsonObject options = JsonObject.builder().putUnlessEmpty("fieldManager", target.parameter("fieldManager"))
        .putUnlessEmpty("fieldValidation", target.parameter("fieldValidation")).build();
    return admission(old == null ? Operation.CREATE : Operation.UPDATE, object, old,
        old == null ? "CreateOptions" : "UpdateOptions", options);
  }

  /** An {@code exec}, {@code attach}, {@code portforward} or {@code proxy}, whose object is its options. */
  Attributes connection() {
    String subresource = upTo(target.subresource(), '/');
    JsonObject options = JsonObject.EMPTY.with("apiVersion", "v1")
        .with("kind", resource.subresources().getOrDefault(subresource, JsonObject.EMPTY).text("kind"));
    for (String stream : List.of("stdin", "stdout", "stderr", "tty")) {
      options = options.withOptional(stream, Uri.flag(target.query(), stream) ? Json.of(true) : null);
    }
    List<String> command = request.parameters("command");
    options = options.withOptional("command", command.isEmpty() ? null : JsonArray.ofTexts(command))
        .withOptional("container",
            target.query().containsKey("container") ? Json.of(target.parameter("container")) : null);
    return new Attributes(Operation.CONNECT, type(), subresource, key(), options, null, user, false, JsonObject.EMPTY);
  }

  Attributes admission(JsonObject live, DeleteOptions options) {
    return admission(Operation.DELETE, null, live, "DeleteOptions", options.toJson());
  }

  private Attributes admission(Operation operation, @Nullable JsonObject object, @Nullable JsonObject old,
      String optionsKind, JsonObject options) {
    String name = Metadata.name(Objects.requireNonNull(object != null ? object : old));
    JsonObject typed = JsonObject.builder().put("kind", optionsKind).put("apiVersion", "meta.k8s.io/v1").putAll(options)
        .build().withOptional("dryRun", dryRun ? JsonArray.ofTexts(List.of("All")) : null);
    return new Attributes(operation, type(), target.subresource(), new ObjectKey(target.namespace(), name), object, old,
        user, dryRun, typed);
  }
}
