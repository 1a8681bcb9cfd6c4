package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** Where a real server may refuse a CEL rule that this one has accepted, or judge an object otherwise by it. */
public final class RuleDoubts {
  private static final Memo<JsonObject, List<String>> OF_A_SCHEMA = new Memo<>(32,
      schema -> new Structure(schema, true).hasRules() ? RuleCosts.doubts(schema) : List.of());

  private RuleDoubts() {}

  /** Each doubt about a CRD that the server holds, in words. */
  public static List<String> of(JsonObject definition) {
    return definition.object("spec").array("versions").objects().stream()
        .flatMap(version -> OF_A_SCHEMA.get(version.object("schema").object("openAPIV3Schema")).stream()).distinct()
        .toList();
  }
}
