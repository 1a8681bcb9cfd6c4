package dev.kubesim.apiserver.admission;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Adds callbacks to a server. Admission hooks see the writes to every kind, in the order that they were added. A hook
 * that has the name of a webhook in a stored configuration stands in for it, and sees only the writes that it matches.
 */
public interface Hooks {
  /** Runs after defaulting and before validation, on creates and updates, and gives the object to go on with. */
  Cancellable mutating(String name, Function<AdmissionRequest, JsonObject> hook);

  /** Runs last, on creates, updates and deletes. */
  Cancellable validating(String name, Consumer<AdmissionRequest> hook);

  /** Converts the objects of the CRD with this name. It is given an object and the wanted {@code apiVersion}. */
  Cancellable conversion(String definitionName, BiFunction<JsonObject, String, JsonObject> hook);
}
