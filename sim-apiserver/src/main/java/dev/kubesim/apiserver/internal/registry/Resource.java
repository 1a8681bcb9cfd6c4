package dev.kubesim.apiserver.internal.registry;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a resource.
 *
 * @param storage the version in which its objects are kept, which for Events is in another group
 * @param discovery its entry in discovery
 * @param subresources their entries in discovery, by name
 * @param definition for a custom resource, its version's entry in the CRD; otherwise empty
 */
public record Resource(ResourceType type, ResourceType storage, String listKind, JsonObject discovery,
    Map<String, JsonObject> subresources, Codec codec, Strategy strategy, @Nullable ScalePaths scale,
    JsonObject definition) {

  public boolean isCustom() {
    return !definition.isEmpty();
  }

  public boolean isServed() {
    return !isCustom() || definition.flag("served");
  }

  /** False for a review, which is answered and forgotten. */
  public boolean isStored() {
    return discovery.array("verbs").items().contains(Json.of("watch"));
  }

  public boolean hasStatus() {
    return subresources.containsKey("status");
  }
}
