package dev.kubesim.apiserver.internal.schema;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A declared field of an object. */
public final class Property {
  private final String name;
  private final String step;
  private final JsonObject facts;
  private final Supplier<Schema> source;
  private final boolean pointer;
  private final boolean omitEmpty;
  private final boolean alwaysWritten;
  private volatile @Nullable Schema schema;

  /** The schema is made on first use, since types refer to each other and most are never needed. */
  Property(String name, JsonObject facts, Supplier<Schema> source) {
    this.name = name.intern();
    this.step = (Schema.FIELD_STEP + name).intern();
    this.facts = facts;
    this.source = source;
    this.pointer = facts.flag("pointer");
    this.omitEmpty = facts.flag("omitEmpty");
    boolean struct = facts.has("ref")
        || List.of("time", "microTime", "quantity", "intOrString", "raw").contains(facts.text("type"));
    this.alwaysWritten = !facts.flag("omitZero") && (!omitEmpty || (struct && !pointer));
  }

  /** A field of a custom resource. */
  public static Property of(String name, Schema schema, @Nullable Json defaultValue) {
    return new Property(name, JsonObject.EMPTY.with("omitEmpty", true).withOptional("default", defaultValue),
        () -> schema);
  }

  public String name() {
    return name;
  }

  String step() {
    return step;
  }

  public Schema schema() {
    Schema known = schema;
    if (known == null) {
      known = source.get();
      schema = known;
    }
    return known;
  }

  /** What stands in for this field when it is a key of a list item that lacks it. */
  public @Nullable Json defaultValue() {
    return facts.get("default");
  }

  public boolean hasPatchStrategy(String strategy) {
    return facts.text("patchStrategy").contains(strategy);
  }

  public String mergeKey() {
    return facts.text("mergeKey");
  }

  /** The field's number, after those of any structs that JSON flattens and protobuf nests. */
  public List<Integer> protobufPath() {
    return facts.array("protobuf").items().stream().map(n -> n instanceof Json.Int i ? (int) i.value() : 0).toList();
  }

  /** Whether Go can tell the field's zero value from its absence. */
  public boolean isPointer() {
    return pointer;
  }

  boolean omitsEmpty() {
    return omitEmpty;
  }

  /** Whether Go writes the field even when the client sent none. */
  boolean isAlwaysWritten() {
    return alwaysWritten;
  }
}
