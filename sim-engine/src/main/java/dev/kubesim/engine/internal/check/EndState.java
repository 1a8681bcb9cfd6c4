package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.OwnObjects;
import dev.kubesim.engine.internal.world.ReplicaCounts;
import dev.kubesim.engine.internal.world.WorldView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run has left in the cluster, in a form in which it can be compared with another run's. */
public final class EndState {
  static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[-+]\\d\\d:\\d\\d)");

  /** The children of one kind, of all owners of one kind; {@code ownerKind} is empty for those that have no owner. */
  record Family(ResourceType type, String ownerKind) {}

  /** One path in the objects of one kind. */
  public record Field(ResourceType type, String path) {
    public boolean isInStatus() {
      return path.startsWith(".status.");
    }
  }

  /** One child. {@code content} is what it was created with, apart from its name. */
  record Child(ObjectKey key, String site, List<Object> content) {}

  private final Map<Family, List<Child>> families = new LinkedHashMap<>();
  private final Map<ResourceType, List<JsonObject>> objects = new HashMap<>();
  private final List<Revision> writes = new ArrayList<>();
  private final Map<ResourceType, Map<String, List<String>>> fields = new HashMap<>();
  private final Pattern processNames;
  private final boolean stepsDeleted;
  private @Nullable Map<ResourceType, Set<String>> written;

  public EndState(WorldView world, Inventory inventory) {
    stepsDeleted = inventory.stepsDeleted();
    OwnObjects own = new OwnObjects(world);
    processNames = Pattern.compile(Stream.concat(own.identities().stream(),
        world.scenario().controllers().stream().map(controller -> controller.name() + "-\\d+(-new)*"))
        .collect(Collectors.joining("|")));
    inventory.writes().forEach(write -> writes.addAll(write.revisions()));
    for (Inventory.Item item : inventory.items()) {
      if (item.isLive() && !own.contains(item.object())) {
        objects.computeIfAbsent(item.type(), _ -> new ArrayList<>()).add(item.object());
        if (item.creation() != null && !processNames.matcher(Metadata.name(item.object())).find()) {
          addChild(world, inventory, item, item.creation());
        }
      }
    }
  }

  private void addChild(WorldView world, Inventory inventory, Inventory.Item item, Event.Served creation) {
    Work work = creation.work();
    Optional<Inventory.Item> owner = item.owner().flatMap(it -> inventory.find(it.uid()));
    // What a process makes as it starts is its own. Pods go by their owner's count, and failed Jobs are retried.
    boolean counted = item.owner().isEmpty()
        ? work.subject().isPresent() || work.followsARead() || !work.cause().equals(Work.Cause.TIMER)
        : owner.filter(it -> !Kinds.isPod(item.type()) || ReplicaCounts.path(world, it.type()).isEmpty()).isPresent();
    if (counted && item.object().object("status").integer("failed", 0) == 0) {
      families
          .computeIfAbsent(new Family(item.type(), item.owner().map(OwnerReference::kind).orElse("")),
              _ -> new ArrayList<>())
          .add(new Child(ObjectKey.of(item.object()), EventPhrases.site(creation),
              List.of(Metadata.owners(item.first()),
                  Metadata.labels(item.first()), Roles.of(item.first()),
                  item.first().without("metadata").without("status"))));
    }
  }

  Map<Family, List<Child>> families() {
    return families;
  }

  int count(Family family) {
    return families.getOrDefault(family, List.of()).size();
  }

  boolean stepsDeleted() {
    return stepsDeleted;
  }

  /** Whether any child could be a leak or a duplicate. If none could, there is no need for a run to compare with. */
  boolean hasSuspects() {
    return families.entrySet().stream()
        .anyMatch(family -> family.getValue().size() > 1 || (stepsDeleted && family.getKey().ownerKind().isEmpty()));
  }

  boolean hasChildren() {
    return !families.isEmpty();
  }

  int count(ResourceType type) {
    return objects.getOrDefault(type, List.of()).size();
  }

  /** For each kind, the fields that the user's controllers wrote. */
  Map<ResourceType, Set<String>> written() {
    if (written == null) {
      Map<ResourceType, Set<String>> paths = new HashMap<>();
      Map<ResourceType, List<JsonObject>> created = new HashMap<>();
      for (Revision write : writes) {
        Set<String> ofKind = paths.computeIfAbsent(write.type(), _ -> new HashSet<>());
        if (!Kinds.isLive(write.type(), write.after())) {
          continue;
        }
        if (write.before() == null) {
          created.computeIfAbsent(write.type(), _ -> new ArrayList<>()).add(write.object().without("status"));
        } else {
          ofKind.addAll(FieldPaths.changed(write.before(), write.object()));
        }
      }
      paths.forEach((type, ofKind) -> ofKind.addAll(FieldPaths.setIn(created.getOrDefault(type, List.of()))));
      written = paths;
    }
    return written;
  }

  /** The values of a field, over all objects of a kind, with times and the names of processes blanked out. */
  @Nullable
  List<String> values(ResourceType type, String path) {
    List<String> found = fields(type).get(path);
    return found == null ? null : found.stream().map(this::blanked).sorted().toList();
  }

  boolean differsFrom(EndState other, ResourceType type, String path) {
    return !Objects.equals(fields(type).get(path), other.fields(type).get(path))
        && !Objects.equals(values(type, path), other.values(type, path));
  }

  /** A field, in the objects that give it a value that it has nowhere in the model; or else in all that are left. */
  Compared unlike(EndState model, ResourceType type, String path) {
    List<String> usual = Objects.requireNonNullElse(model.values(type, path), List.of());
    Set<ObjectKey> left = new HashSet<>();
    Set<ObjectKey> odd = new HashSet<>();
    for (JsonObject object : objects.getOrDefault(type, List.of())) {
      left.add(ObjectKey.of(object));
      List<String> own = FieldPaths.of(List.of(object)).getOrDefault(path, List.of());
      if (!own.stream().map(this::blanked).allMatch(usual::contains)) {
        odd.add(ObjectKey.of(object));
      }
    }
    Set<ObjectKey> keys = odd.isEmpty() ? left : odd;
    return new Compared(type, object -> keys.contains(ObjectKey.of(object)), List.of(path));
  }

  /** The fields whose values are not the same in both. */
  public Stream<Field> differences(EndState other) {
    return objects.keySet().stream()
        .flatMap(type -> Stream.concat(fields(type).keySet().stream(), other.fields(type).keySet().stream())
            .filter(path -> differsFrom(other, type, path)).map(path -> new Field(type, path)));
  }

  private Map<String, List<String>> fields(ResourceType type) {
    return fields.computeIfAbsent(type, _ -> FieldPaths.of(objects.getOrDefault(type, List.of())));
  }

  private String blanked(String value) {
    return value.indexOf('-') < 0 && value.indexOf('.') < 0
        ? value
        : processNames.matcher(TIME.matcher(value).replaceAll("<time>")).replaceAll("<process>");
  }

  static String shown(@Nullable List<String> found) {
    return found == null ? "no value" : Phrases.shortened(String.join(", ", found));
  }
}
