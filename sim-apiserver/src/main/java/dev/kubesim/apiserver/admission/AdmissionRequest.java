package dev.kubesim.apiserver.admission;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * A write that is about to happen.
 *
 * @param subresource empty for the object itself
 * @param object what would be stored; for a delete, what would be removed
 * @param oldObject null for a create
 */
public record AdmissionRequest(Operation operation, ResourceType type, String subresource, JsonObject object,
    @Nullable JsonObject oldObject, User user, boolean dryRun) {

  /** A patch is an update, or a create if it makes the object. */
  public enum Operation {
    CREATE, UPDATE, DELETE,
    /** An {@code exec} or the like. Only a hook that stands in for a stored webhook sees one. */
    CONNECT
  }

  /** A copy about another object. */
  public AdmissionRequest withObject(JsonObject changed) {
    return new AdmissionRequest(operation, type, subresource, changed, oldObject, user, dryRun);
  }
}
