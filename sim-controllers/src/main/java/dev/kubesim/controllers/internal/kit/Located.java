package dev.kubesim.controllers.internal.kit;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Requests;

/** An object and its type, for controllers that handle every kind. */
public record Located(ResourceType type, JsonObject object) {
  public String path() {
    return Requests.path(type, object);
  }
}
