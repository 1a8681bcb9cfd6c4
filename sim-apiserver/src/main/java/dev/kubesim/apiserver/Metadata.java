package dev.kubesim.apiserver;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads the {@code metadata} of a whole object. A missing field reads as empty, or as zero. */
public final class Metadata {
  private Metadata() {}

  public static String name(JsonObject object) {
    return of(object).text("name");
  }

  public static String namespace(JsonObject object) {
    return of(object).text("namespace");
  }

  public static String uid(JsonObject object) {
    return of(object).text("uid");
  }

  public static JsonObject labels(JsonObject object) {
    return of(object).object("labels");
  }

  public static List<String> finalizers(JsonObject object) {
    return of(object).array("finalizers").texts();
  }

  /** The version of an object or list that this server wrote. */
  public static long resourceVersion(JsonObject object) {
    String version = of(object).text("resourceVersion");
    return version.isEmpty() ? 0 : Long.parseLong(version);
  }

  public static long generation(JsonObject object) {
    return of(object).integer("generation", 0);
  }

  public static boolean isBeingDeleted(JsonObject object) {
    return !of(object).text("deletionTimestamp").isEmpty();
  }

  public static List<OwnerReference> owners(JsonObject object) {
    JsonArray entries = of(object).array("ownerReferences");
    if (entries.isEmpty()) {
      return List.of();
    }
    List<OwnerReference> owners = new ArrayList<>(entries.size());
    for (JsonObject entry : entries.objects()) {
      owners.add(OwnerReference.of(entry));
    }
    return Collections.unmodifiableList(owners);
  }

  /** The one owner that is marked as the object's controller. */
  public static Optional<OwnerReference> controller(JsonObject object) {
    for (Json item : of(object).array("ownerReferences").items()) {
      if (item instanceof JsonObject entry && entry.flag("controller")) {
        return Optional.of(OwnerReference.of(entry));
      }
    }
    return Optional.empty();
  }

  private static JsonObject of(JsonObject object) {
    return object.object("metadata");
  }
}
