package dev.kubesim.apiserver.internal.status;

import dev.kubesim.apiserver.json.JsonObject;

/** One entry of a failure's {@code details.causes}. */
public record Cause(String reason, String message, String field) {
  JsonObject toJson() {
    return JsonObject.builder().putUnlessEmpty("reason", reason).putUnlessEmpty("message", message)
        .putUnlessEmpty("field", field).build();
  }
}
