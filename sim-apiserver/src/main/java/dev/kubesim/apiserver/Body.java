package dev.kubesim.apiserver;

import dev.kubesim.apiserver.json.Json;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The content of a request or response. Callers in the same JVM pass trees, and so skip writing and parsing. */
public sealed interface Body {
  Body NONE = new Bytes(new byte[0]);

  /** The content as it would be on the wire. The array may be shared, so do not change it. */
  byte[] bytes();

  /** The content as a tree; bytes must be JSON. */
  Json json();

  /** Content that is JSON already parsed. */
  record Tree(Json json) implements Body {
    @Override
    public byte[] bytes() {
      return json.toBytes();
    }
  }

  /** Content in whatever encoding its content type names. */
  final class Bytes implements Body {
    private final byte[] bytes;

    /** Takes ownership of {@code bytes}. */
    public Bytes(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public byte[] bytes() {
      return bytes;
    }

    @Override
    public Json json() {
      return Json.parse(bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Bytes that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }
  }
}
