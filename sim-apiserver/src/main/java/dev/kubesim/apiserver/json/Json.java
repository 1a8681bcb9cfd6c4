package dev.kubesim.apiserver.json;

import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A JSON value. {@code toString} is its compact text; {@code hashCode} is the same in every JVM. */
public sealed interface Json permits JsonObject, JsonArray, Json.Text, Json.Int, Json.Real, Json.Bool, Json.Null {
  /** A string. */
  static Text of(String value) {
    return SharedScalars.text(value);
  }

  /** A whole number. */
  static Int of(long value) {
    return SharedScalars.integer(value);
  }

  /** True or false. */
  static Bool of(boolean value) {
    return value ? Bool.TRUE : Bool.FALSE;
  }

  /** Reads exactly one value, or throws {@link MalformedJsonException}. Of a repeated key, the last value wins. */
  static Json parse(byte[] utf8) {
    return JsonCodec.read(utf8, path -> {});
  }

  /** As {@link #parse(byte[])}, and tells {@code onRepeat} the path of each repeated key. */
  static Json parse(byte[] utf8, Consumer<String> onRepeat) {
    return JsonCodec.read(utf8, onRepeat);
  }

  /** As {@link #parse}, for text that must hold an object. */
  static JsonObject parseObject(String text) {
    if (parse(text.getBytes(StandardCharsets.UTF_8)) instanceof JsonObject object) {
      return object;
    }
    throw new MalformedJsonException("expected a JSON object");
  }

  /** Compact UTF-8. The array may be shared, so do not change it. */
  default byte[] toBytes() {
    return JsonCodec.write(this, true);
  }

  /** As text for people, a value on each line. */
  default String toIndentedString() {
    return JsonCodec.indented(this);
  }

  /** Roughly how long the text would be, without writing it. */
  default long weight() {
    return 5;
  }

  /** How many objects and arrays deep the value is. */
  default int depth() {
    return 0;
  }

  /** A string. */
  record Text(String value) implements Json {
    // Written out, as the generated ones are slow under the quick JIT.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Text text && value.equals(text.value);
    }

    @Override
    public int hashCode() {
      return value.hashCode();
    }

    @Override
    public long weight() {
      return value.length() + 3L;
    }

    @Override
    public String toString() {
      return JsonCodec.text(this);
    }
  }

  /** A whole number that fits 64 bits. */
  record Int(long value) implements Json {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int number && value == number.value;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(value);
    }

    @Override
    public String toString() {
      return Long.toString(value);
    }
  }

  /** Any other number. */
  record Real(double value) implements Json {
    @Override
    public String toString() {
      return JsonCodec.text(this);
    }
  }

  /** True or false. */
  record Bool(boolean value) implements Json {
    private static final Bool TRUE = new Bool(true);
    private static final Bool FALSE = new Bool(false);

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Bool bool && value == bool.value;
    }

    @Override
    public int hashCode() {
      return Boolean.hashCode(value);
    }

    @Override
    public String toString() {
      return Boolean.toString(value);
    }
  }

  /** An explicit null, which patches tell apart from a missing field. */
  record Null() implements Json {
    public static final Null INSTANCE = new Null();

    @Override
    public String toString() {
      return "null";
    }
  }
}
