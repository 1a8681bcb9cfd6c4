package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Kinds;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * An object that a user's controller made or changed, or a claim that was made for it.
 *
 * @param owner the scenario's object at the top of its chain of owners
 * @param isMade whether the controller created it
 * @param isAltered whether a step has changed it
 * @param forResource whether it was made for one of the scenario's objects, and not for the process itself
 * @param copies how many share its {@code generateName}; 1 if it has a name of its own
 */
public record Child(ResourceType type, JsonObject object, Optional<ResourceId> owner, boolean isMade,
    boolean isAltered, boolean forResource, int copies,
    SortedMap<String, String> fields) {
  public String kind() {
    return type.kind();
  }

  public String name() {
    return Metadata.name(object);
  }

  public boolean hasGeneratedName() {
    return object.object("metadata").has("generateName");
  }

  public boolean isClaim() {
    return kind().equals("PersistentVolumeClaim") || kind().equals("PersistentVolume");
  }

  /** Whether it stands for work that is done once. */
  public boolean runsOnce() {
    return kind().equals("Job")
        || (Kinds.isPod(type) && !object.object("spec").text("restartPolicy").equals("Always"));
  }

  /** Empty unless changing it replaces Pods. */
  public JsonObject podTemplate() {
    return runsOnce() ? JsonObject.EMPTY : object.object("spec").object("template");
  }

  boolean isOwnedBy(ResourceId resource) {
    return owner.filter(resource::is).isPresent();
  }

  String shown(@Nullable String value, @Nullable String other, String path) {
    return kind().equals("Secret") && path.startsWith(".data") && value != null
        ? "a secret value"
        : FlatFields.shown(value, other);
  }

  @Override
  public String toString() {
    return kind() + " " + ObjectKey.of(object);
  }
}
