package dev.kubesim.junit;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Lambda;
import dev.kubesim.engine.scenario.ScenarioParts;
import dev.kubesim.junit.internal.TestCode;
import java.util.Optional;

/** The checks that a scenario file has. */
public final class Checks {
  private Checks() {}

  /** Any check, as a scenario file has it. */
  public static Check of(String yaml) {
    return ScenarioParts.check(ScenarioParts.parse(yaml, TestCode.origin()), TestCode.origin());
  }

  private static Check of(String form, Json settings) {
    return ScenarioParts.check(JsonObject.EMPTY.with(form, settings), TestCode.origin());
  }

  /** The live objects of a kind in the default namespace that match a label selector, which may be empty. */
  public static Count count(String kind, String selector) {
    JsonObject settings = JsonObject.EMPTY.with("kind", kind).with("selector", selector);
    return (bound, number) -> of("count", settings.with(bound.key, number));
  }

  /** The live Pods, in any namespace, that have an owner of this name. */
  public static Count ownedPods(String owner) {
    return (bound, number) -> cel("size(pods.filter(p, has(p.metadata.ownerReferences)"
        + " && p.metadata.ownerReferences.exists(o, o.name == " + Json.of(owner) + "))) " + bound.operator + " "
        + number);
  }

  /** Part of an object, in YAML or JSON, with at least its kind. */
  public static Check matches(String partial) {
    return of("matches", ScenarioParts.parse(partial, TestCode.origin()));
  }

  public static Check cel(String rule) {
    return of("cel", Json.of(rule));
  }

  static Check asserting(ClusterAssertion assertion) {
    return new Check.Java(Optional.empty(), Lambda.of(assertion), TestCode.origin());
  }

  /** How a number is compared. */
  public enum Bound {
    AT_LEAST("atLeast", ">="), AT_MOST("atMost", "<="), EXACTLY("exactly", "==");

    private final String key;
    private final String operator;

    Bound(String key, String operator) {
      this.key = key;
      this.operator = operator;
    }
  }

  /** Some objects, whose number is to be bounded. */
  @FunctionalInterface
  public interface Count {
    Check bounded(Bound bound, int number);

    default Check atLeast(int number) {
      return bounded(Bound.AT_LEAST, number);
    }

    default Check atMost(int number) {
      return bounded(Bound.AT_MOST, number);
    }

    default Check exactly(int number) {
      return bounded(Bound.EXACTLY, number);
    }
  }
}
