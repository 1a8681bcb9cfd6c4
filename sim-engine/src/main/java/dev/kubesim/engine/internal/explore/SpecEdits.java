package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every single change of one spec: of each field, map key, list item and optional block that it has, or could add. */
final class SpecEdits {
  private static final int MOST_ITEMS = 2;

  /** A place in the spec. {@code put} gives the whole spec with another value there, or with none. */
  private record Place(String field, String name, JsonObject schema, int depth,
      Function<@Nullable Json, JsonObject> put) {}

  private final JsonObject spec;
  private final List<JsonObject> inputs;
  private final List<String> ownLabels;
  private final List<SpecEdit> edits = new ArrayList<>();

  private SpecEdits(JsonObject spec, List<JsonObject> inputs, List<String> ownLabels) {
    this.spec = spec;
    this.inputs = inputs;
    this.ownLabels = ownLabels;
  }

  /**
   * Not all of them are valid.
   *
   * @param inputs the objects that a spec may name
   * @param ownLabels the keys by which the operator selects its Pods, which a user's labels may also have
   */
  static List<SpecEdit> of(JsonObject spec, JsonObject schema, List<JsonObject> inputs, List<String> ownLabels) {
    SpecEdits all = new SpecEdits(spec, inputs, ownLabels);
    all.fields(new Place("spec", "spec", schema, 0, value -> (JsonObject) Objects.requireNonNull(value)), spec);
    return all.edits;
  }

  private void add(Place place, @Nullable Json value, Variation.Kind kind, Candidate.Sense sense, int rank) {
    edits.add(new SpecEdit(spec, place.put().apply(value), place.field(), kind, sense, rank + place.depth() / 3,
        Optional.empty()));
  }

  private void present(Place place, Json value) {
    switch (value) {
      case JsonObject map when Blocks.isMap(place.schema()) || Blocks.isTagged(place.name()) -> entries(place, map);
      case JsonObject block -> fields(place, block);
      case JsonArray list -> items(place, list);
      default -> scalar(place, value);
    }
  }

  private void fields(Place parent, JsonObject block) {
    JsonObject properties = parent.schema().object("properties");
    SortedSet<String> names = new TreeSet<>(properties.names());
    names.addAll(block.names());
    for (String name : names) {
      Place place = new Place(parent.field() + "." + name, name, properties.object(name), parent.depth() + 1,
          value -> parent.put().apply(block.withOptional(name, value)));
      Json value = block.get(name);
      if (value == null) {
        absent(place);
        continue;
      }
      present(place, value);
      if (!parent.schema().array("required").texts().contains(name)) {
        // With no schema, nothing says that the field is optional.
        add(place, null, Variation.Kind.REMOVE_FIELD,
            properties.has(name) ? Candidate.Sense.MEANINGFUL : Candidate.Sense.DOUBTFUL, 0);
      }
    }
  }

  private void absent(Place place) {
    JsonObject schema = place.schema();
    if (!schema.text("type").matches("object|array")) {
      scalar(place, null);
      return;
    }
    Blocks.of(place.name(), schema).ifPresent(it -> add(place, it.value(), Variation.Kind.ADD_FIELD, it.sense(), 0));
    Candidate bare =
        schema.text("type").equals("array") ? Candidate.meaningful(JsonArray.EMPTY) : Blocks.block(schema, 0, true);
    add(place, bare.value(), Variation.Kind.ADD_FIELD, bare.sense(), schema.has("properties") ? 1 : 3);
  }

  private void scalar(Place place, @Nullable Json current) {
    Variation.Kind kind = current == null ? Variation.Kind.ADD_FIELD : Variation.Kind.SET_FIELD;
    int rank = 0;
    for (JsonObject input : inputs) {
      if (Json.of(Metadata.name(input)).equals(current)) {
        Json other = Json.of(Scalars.varied(Metadata.name(input)));
        edits.add(new SpecEdit(spec, place.put().apply(other), place.field(), kind, Candidate.Sense.MEANINGFUL, rank++,
            Optional.of(input.withPath(other, "metadata", "name"))));
      }
    }
    for (Candidate it : Scalars.of(place.name(), place.schema(), current)) {
      add(place, it.value(), kind, it.sense(), it.sense() == Candidate.Sense.HARMFUL ? rank++ / 2 : rank++);
    }
  }

  private void entries(Place place, JsonObject map) {
    int rank = 0;
    for (String key : map.names().stream().limit(MOST_ITEMS).toList()) {
      add(place, map.without(key), Variation.Kind.REMOVE_FIELD, Candidate.Sense.MEANINGFUL, rank++);
      Place entry = new Place(place.field(), key, place.schema().object("additionalProperties"), place.depth() + 1,
          value -> place.put().apply(map.withOptional(key, value)));
      if (Blocks.isTagged(place.name())) {
        add(entry, Json.of(Scalars.varied(map.text(key))), Variation.Kind.SET_FIELD, Candidate.Sense.MEANINGFUL,
            rank - 1);
      } else {
        present(entry, Objects.requireNonNull(map.get(key)));
      }
    }
    List<String> keys = new ArrayList<>(Blocks.keysFor(place.name()));
    if (place.name().matches("(?i).*labels")) {
      keys.addAll(1, ownLabels);
    }
    keys.removeIf(map::has);
    for (int i = 0; i < keys.size(); i++) {
      Candidate value = Blocks.entry(place.name(), keys.get(i), place.schema()).orElse(null);
      if (value != null) {
        add(place, map.with(keys.get(i), value.value()), Variation.Kind.ADD_FIELD, value.sense(), i);
      }
    }
  }

  private void items(Place place, JsonArray list) {
    JsonObject schema = place.schema().object("items");
    for (int i = 0; i < Math.min(list.size(), MOST_ITEMS); i++) {
      int index = i == 0 ? 0 : list.size() - 1;
      add(place, replaced(list, index, null), Variation.Kind.REMOVE_FIELD, Candidate.Sense.MEANINGFUL, 0);
    }
    if (list.isEmpty()) {
      Blocks.of(place.name(), place.schema())
          .ifPresent(it -> add(place, it.value(), Variation.Kind.ADD_FIELD, it.sense(), 0));
      return;
    }
    Candidate another = another(place.name(), schema, list.items().getLast());
    add(place, list.plus(another.value()), Variation.Kind.ADD_FIELD, another.sense(), 0);
    if (list.size() > 1) {
      add(place, JsonArray.copyOf(list.items().reversed()), Variation.Kind.SET_FIELD, Candidate.Sense.MEANINGFUL, 2);
      add(place, JsonArray.EMPTY, Variation.Kind.REMOVE_FIELD, Candidate.Sense.MEANINGFUL, 1);
    }
    add(place, list.plus(list.items().getFirst()), Variation.Kind.ADD_FIELD, Candidate.Sense.DOUBTFUL, 3);
    present(new Place(place.field() + "[]", place.name(), schema, place.depth() + 1,
        value -> place.put().apply(replaced(list, 0, value))), list.items().getFirst());
  }

  /** An item like this one, with other values in the fields that tell items apart. */
  private static Candidate another(String name, JsonObject schema, Json item) {
    if (!(item instanceof JsonObject block)) {
      return Scalars.of(name, schema, item).stream().findFirst().orElse(new Candidate(item, Candidate.Sense.DOUBTFUL));
    }
    JsonObject other = block;
    for (String key : block.names()) {
      if (key.matches("(?i)id|key|.*(name|host|path|port)")) {
        List<Candidate> values = Scalars.of(key, schema.object("properties").object(key), block.get(key));
        other = values.isEmpty() || block.get(key) instanceof JsonObject
            ? other
            : other.with(key, values.getFirst().value());
      }
    }
    return new Candidate(other, Candidate.Sense.DOUBTFUL);
  }

  private static JsonArray replaced(JsonArray list, int index, @Nullable Json item) {
    List<Json> items = new ArrayList<>(list.items());
    if (item == null) {
      items.remove(index);
    } else {
      items.set(index, item);
    }
    return JsonArray.copyOf(items);
  }
}
