package dev.kubesim.apiserver;

import dev.kubesim.apiserver.json.JsonObject;

/** One entry of {@code metadata.ownerReferences}. */
public record OwnerReference(String apiVersion, String kind, String name, String uid, boolean controller,
    boolean blockOwnerDeletion) {

  public static OwnerReference of(JsonObject entry) {
    return new OwnerReference(entry.text("apiVersion"), entry.text("kind"), entry.text("name"), entry.text("uid"),
        entry.flag("controller"), entry.flag("blockOwnerDeletion"));
  }
}
