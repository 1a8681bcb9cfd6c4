package dev.kubesim.apiserver.internal.webhook;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.admission.AdmissionRequest;
import dev.kubesim.apiserver.admission.AdmissionRequest.Operation;
import dev.kubesim.apiserver.internal.access.Access;
import dev.kubesim.apiserver.internal.access.Authorizer;
import dev.kubesim.apiserver.internal.crd.AdmissionExpression;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A write as admission sees it.
 *
 * @param object null for a delete
 * @param old null for a create
 * @param options the {@code CreateOptions}, {@code UpdateOptions} or {@code DeleteOptions}
 */
public record Attributes(Operation operation, ResourceType type, String subresource, ObjectKey key,
    @Nullable JsonObject object, @Nullable JsonObject old, User user, boolean dryRun, JsonObject options) {
  /** What would be stored, or removed. */
  public JsonObject subject() {
    return Objects.requireNonNull(object != null ? object : old);
  }

  /** Whether the object is of a subresource's own kind, such as a {@code Scale}. */
  public boolean isView() {
    return !subject().text("kind").equals(type.kind());
  }

  /** Whether it is the write that follows such a subresource's, which configured webhooks and policies do not see. */
  public boolean isBehindView() {
    return (subresource.equals("scale") || subresource.equals("eviction")) && !isView();
  }

  public Attributes withObjects(@Nullable JsonObject changed, @Nullable JsonObject before) {
    return new Attributes(operation, type, subresource, key, changed, before, user, dryRun, options);
  }

  public String describe() {
    return operation + " " + type.kind() + (key.name().isEmpty() ? "" : " " + key)
        + (subresource.isEmpty() ? "" : "/" + subresource);
  }

  public AdmissionRequest forHook(ResourceType matched) {
    return new AdmissionRequest(operation, matched, subresource, subject(), old, user, dryRun);
  }

  /** The {@code request} of a review, less its uid. The objects are in the version that {@code matched} names. */
  public JsonObject toRequest(ResourceType matched) {
    return JsonObject.builder().put("kind", kindIn(matched)).put("resource", resource(matched))
        .putUnlessEmpty("subResource", subresource).put("requestKind", kindIn(type))
        .put("requestResource", resource(type)).putUnlessEmpty("requestSubResource", subresource)
        .putUnlessEmpty("name", key.name()).putUnlessEmpty("namespace", key.namespace())
        .put("operation", operation.name())
        .put("userInfo",
            JsonObject.EMPTY.with("username", user.name()).with("groups", JsonArray.ofTexts(user.groups())))
        .put("object", orNull(object)).put("oldObject", orNull(old)).put("dryRun", Json.of(dryRun))
        .put("options", options).build();
  }

  /** What a CEL expression about this write can name. */
  public Map<String, Object> variables(ResourceType matched, Authorizer authorizer) {
    Map<String, Object> variables = new HashMap<>();
    variables.put("object", AdmissionExpression.value(orNull(object)));
    variables.put("oldObject", AdmissionExpression.value(orNull(old)));
    variables.put("request", AdmissionExpression.value(toRequest(matched).without("object").without("oldObject")));
    AdmissionExpression.addAuthorizer(variables, authorizer, user,
        new Access("", type.group(), type.plural(), subresource, key.namespace(), key.name(), ""));
    return variables;
  }

  private JsonObject kindIn(ResourceType version) {
    if (!isView()) {
      return groupVersion(version.group(), version.version()).with("kind", version.kind());
    }
    String apiVersion = subject().text("apiVersion");
    int slash = apiVersion.indexOf('/');
    return groupVersion(apiVersion.substring(0, Math.max(slash, 0)), apiVersion.substring(slash + 1))
        .with("kind", subject().text("kind"));
  }

  private static JsonObject resource(ResourceType version) {
    return groupVersion(version.group(), version.version()).with("resource", version.plural());
  }

  private static JsonObject groupVersion(String group, String version) {
    return JsonObject.EMPTY.with("group", group).with("version", version);
  }

  private static Json orNull(@Nullable JsonObject value) {
    return value == null ? Json.Null.INSTANCE : value;
  }
}
