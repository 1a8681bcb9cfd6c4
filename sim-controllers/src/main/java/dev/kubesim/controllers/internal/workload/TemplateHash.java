package dev.kubesim.controllers.internal.workload;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;

/** Names a template. It looks like Kubernetes' hash but has another value, since that one hashes Go's structures. */
public final class TemplateHash {
  /** Kubernetes' letters for the digits 0 to 9, which cannot spell a word. */
  private static final String LETTERS = "456789bcdf";
  private static final int FNV_OFFSET = 0x811c9dc5;
  private static final int FNV_PRIME = 0x01000193;
  private static final int LONGEST_NAME = 253;

  private TemplateHash() {}

  public static String of(JsonObject template, long collisions) {
    int hash = FNV_OFFSET;
    for (byte next : JsonArray.of(inOrder(template), Json.of(collisions)).toBytes()) {
      hash = (hash ^ Byte.toUnsignedInt(next)) * FNV_PRIME;
    }
    StringBuilder text = new StringBuilder();
    Integer.toUnsignedString(hash).chars().forEach(digit -> text.append(LETTERS.charAt(digit - '0')));
    return text.toString();
  }

  /** The name of the object that holds one of {@code owner}'s templates. */
  public static String name(JsonObject owner, String hash) {
    String prefix = Metadata.name(owner);
    return prefix.substring(0, Math.min(prefix.length(), LONGEST_NAME - hash.length() - 1)) + "-" + hash;
  }

  /** The same value, with the fields of every object sorted by name. */
  static Json inOrder(Json value) {
    if (value instanceof JsonObject object) {
      return object.sorted().map((name, field) -> inOrder(field));
    }
    return value instanceof JsonArray array ? array.map(TemplateHash::inOrder) : value;
  }
}
