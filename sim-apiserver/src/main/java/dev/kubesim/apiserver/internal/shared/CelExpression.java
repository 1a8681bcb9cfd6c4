package dev.kubesim.apiserver.internal.shared;

import dev.kubesim.apiserver.internal.crd.OpenExpression;
import dev.kubesim.apiserver.internal.crd.RuleDoubts;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;

/** An expression in CEL, with Kubernetes' functions, over variables that hold JSON. */
public final class CelExpression {
  private final OpenExpression compiled;

  private CelExpression(OpenExpression compiled) {
    this.compiled = compiled;
  }

  /** Throws {@link IllegalArgumentException} if the text is not valid. */
  public static CelExpression compile(String text) {
    return new CelExpression(OpenExpression.compile(text));
  }

  /** Where a real server may treat the rules of a CRD that this one holds otherwise, in words. */
  public static List<String> doubtsAbout(JsonObject definition) {
    return RuleDoubts.of(definition);
  }

  /** The names that it uses and does not bind itself, sorted. */
  public List<String> variables() {
    return compiled.variables();
  }

  /** The fields that it is sure to name, each as a variable and the way from there. List indexes are left out. */
  public List<List<String>> paths() {
    return compiled.paths();
  }

  /** Whether it uses {@code all} on a variable, or on a filtered part, and so asks nothing of an empty one. */
  public boolean asksOfAll(String variable) {
    return compiled.asksOfAll(variable);
  }

  /** Throws {@link IllegalArgumentException} if evaluation fails, or gives anything but true or false. */
  public boolean holds(Map<String, Json> variables) {
    return compiled.holds(variables);
  }
}
