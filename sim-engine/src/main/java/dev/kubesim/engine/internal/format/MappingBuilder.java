package dev.kubesim.engine.internal.format;

import dev.kubesim.engine.internal.format.Value.Field;
import dev.kubesim.engine.internal.format.Value.Mapping;
import dev.kubesim.engine.internal.format.Value.Place;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Collects a mapping's fields, and settles what a repeated key means. */
final class MappingBuilder {
  private final Dialect dialect;
  private final Map<String, Field> fields;
  private final Map<String, Integer> writtenOnLine = new HashMap<>();

  MappingBuilder(Dialect dialect) {
    this.dialect = dialect;
    // Sorted, as kubectl sends them, so that the order of keys in a user's file cannot change a run.
    this.fields = dialect == Dialect.REPLAY ? new LinkedHashMap<>() : new TreeMap<>();
  }

  void put(String key, Field field) {
    Integer first = writtenOnLine.putIfAbsent(key, field.value().origin().line());
    if (first != null && dialect == Dialect.SCENARIO) {
      throw field.value().error("repeated key " + Wording.quote(key) + ", first given on line " + first);
    }
    fields.put(key, field);
  }

  void merge(Mapping other) {
    other.fields().forEach((key, field) -> {
      if (dialect == Dialect.KUBECTL || !writtenOnLine.containsKey(key)) {
        fields.put(key, field);
      }
    });
  }

  Mapping build(Place place) {
    return new Mapping(fields, place);
  }
}
