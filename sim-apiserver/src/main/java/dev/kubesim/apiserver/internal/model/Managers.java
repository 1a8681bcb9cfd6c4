package dev.kubesim.apiserver.internal.model;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;

/** Whether any of an object's field managers uses server-side apply, and the API versions that they write in. */
public record Managers(boolean haveApplier, List<String> apiVersions) {
  /** A record of ownership that has yet to be worked out. */
  public interface Foreseen {
    /** Counts every manager that has written, though a later one may have taken all its fields. */
    Managers atMost();
  }

  public static Managers of(JsonObject object) {
    List<JsonObject> entries = record(object).objects();
    return new Managers(entries.stream().anyMatch(entry -> entry.text("operation").equals("Apply")),
        entries.stream().map(entry -> entry.text("apiVersion")).distinct().toList());
  }

  /** As {@link #of} or more, without working any record out. */
  public static Managers atMost(JsonObject object) {
    return record(object).items() instanceof Foreseen pending ? pending.atMost() : of(object);
  }

  private static JsonArray record(JsonObject object) {
    return object.object("metadata").array("managedFields");
  }

  public Managers and(Managers other) {
    return new Managers(haveApplier || other.haveApplier, apiVersions.containsAll(other.apiVersions)
        ? apiVersions
        : Stream.concat(apiVersions.stream(), other.apiVersions.stream()).distinct().toList());
  }
}
