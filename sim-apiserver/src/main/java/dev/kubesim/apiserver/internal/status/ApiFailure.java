package dev.kubesim.apiserver.internal.status;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** Ends a request with a failure {@code Status}. It is an ordinary answer, so it has no stack trace. */
public final class ApiFailure extends RuntimeException {
  private final int code;
  private final String reason;
  private final String message;
  private final JsonObject details;

  private ApiFailure(int code, String reason, String message, JsonObject details) {
    super(message, null, false, false);
    this.code = code;
    this.reason = reason;
    this.message = message;
    this.details = details;
  }

  public static ApiFailure of(int code, String reason, String message) {
    return new ApiFailure(code, reason, message, JsonObject.EMPTY);
  }

  public static ApiFailure badRequest(String message) {
    return of(400, "BadRequest", message);
  }

  /** What the real server makes of an error that was never given a status: a 500 with no reason. */
  public static ApiFailure unclassified(String message) {
    return of(500, "", message);
  }

  public static ApiFailure internal(String cause) {
    return of(500, "InternalError", "Internal error occurred: " + cause).because(List.of(new Cause("", cause, "")));
  }

  public static ApiFailure notModelled(String what) {
    return of(501, "NotImplemented", "kubesim does not model " + what);
  }

  public static ApiFailure tooLarge(String message) {
    return of(413, "RequestEntityTooLarge", "Request entity too large: " + message);
  }

  public static ApiFailure noSuchPath() {
    return of(404, "NotFound", "the server could not find the requested resource");
  }

  public static ApiFailure methodNotAllowed() {
    return of(405, "MethodNotAllowed", "the server does not allow this method on the requested resource");
  }

  public static ApiFailure notFound(ResourceType type, String name) {
    return about(404, "NotFound", type.group(), type.plural(), name, "%s not found");
  }

  public static ApiFailure alreadyExists(ResourceType type, String name, boolean beingDeleted) {
    return about(409, "AlreadyExists", type.group(), type.plural(), name,
        beingDeleted ? "object is being deleted: %s already exists" : "%s already exists");
  }

  public static ApiFailure conflict(String group, String resource, String name, String why) {
    return about(409, "Conflict", group, resource, name, "Operation cannot be fulfilled on %s: ").plus(why);
  }

  public static ApiFailure modified(ResourceType type, String name) {
    return conflict(type.group(), type.plural(), name,
        "the object has been modified; please apply your changes to the latest version and try again");
  }

  public static ApiFailure forbidden(String group, String resource, String name, String why) {
    ApiFailure failure = about(403, "Forbidden", group, resource, name, "%s is forbidden: ").plus(why);
    return name.isEmpty()
        ? new ApiFailure(403, "Forbidden", qualified(resource, group) + " is forbidden: " + why, failure.details)
        : failure;
  }

  public static ApiFailure invalid(String group, String kind, String name, List<Cause> causes) {
    List<String> texts = causes.stream().map(cause -> cause.field() + ": " + cause.message()).distinct().toList();
    String all = texts.size() == 1 ? texts.get(0) : "[" + String.join(", ", texts) + "]";
    return about(422, "Invalid", group, kind, name, "%s is invalid: ").plus(all).because(causes);
  }

  private static ApiFailure about(int code, String reason, String group, String kind, String name, String form) {
    return new ApiFailure(code, reason, form.replace("%s", qualified(kind, group) + " " + Json.of(name)),
        details(group, kind, name));
  }

  public static JsonObject details(String group, String kind, String name) {
    return JsonObject.builder().putUnlessEmpty("name", name).putUnlessEmpty("group", group)
        .putUnlessEmpty("kind", kind).build();
  }

  /** A resource or kind as messages name it: {@code deployments.apps}, or {@code pods}. */
  public static String qualified(String name, String group) {
    return group.isEmpty() ? name : name + "." + group;
  }

  public static JsonObject status(String outcome) {
    return JsonObject.builder().put("kind", "Status").put("apiVersion", "v1").put("metadata", JsonObject.EMPTY)
        .put("status", outcome).build();
  }

  private ApiFailure plus(String more) {
    return new ApiFailure(code, reason, message + more, details);
  }

  public ApiFailure because(List<Cause> causes) {
    JsonArray listed = JsonArray.copyOf(causes.stream().map(Cause::toJson).toList());
    return new ApiFailure(code, reason, message, details.with("causes", listed));
  }

  public ApiFailure withDetails(JsonObject others) {
    return new ApiFailure(code, reason, message, others);
  }

  public ApiFailure retryAfter(int seconds) {
    return new ApiFailure(code, reason, message, details.with("retryAfterSeconds", seconds));
  }

  @Override
  public String getMessage() {
    return message;
  }

  public boolean isNoSuchPath() {
    return code == 404 && details.isEmpty();
  }

  public int code() {
    return code;
  }

  public JsonObject toStatus() {
    return JsonObject.builder().putAll(status("Failure")).put("message", message).putUnlessEmpty("reason", reason)
        .build().withOptional("details", details.isEmpty() ? null : details).with("code", code);
  }

  public ApiResponse toResponse() {
    return ApiResponse.of(code, toStatus());
  }
}
