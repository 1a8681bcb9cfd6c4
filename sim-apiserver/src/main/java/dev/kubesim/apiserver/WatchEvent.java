package dev.kubesim.apiserver;

import dev.kubesim.apiserver.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** One item of a watch stream. For {@code ERROR} the object is a {@code Status}. */
public record WatchEvent(Type type, JsonObject object) {
  /** What happened to the object. */
  public enum Type {
    ADDED, MODIFIED, DELETED, BOOKMARK, ERROR
  }

  /** The event as one JSON document, reusing the bytes that the object has already been written to. */
  public byte[] toBytes() {
    byte[] content = object.toBytes();
    ByteArrayOutputStream out = new ByteArrayOutputStream(content.length + 32);
    out.writeBytes(("{\"type\":\"" + type + "\",\"object\":").getBytes(StandardCharsets.UTF_8));
    out.writeBytes(content);
    out.write('}');
    return out.toByteArray();
  }
}
