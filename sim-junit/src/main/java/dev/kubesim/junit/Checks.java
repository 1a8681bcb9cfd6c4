package dev.kubesim.junit;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.junit.internal.TestCode;

/**
 * The checks that a scenario file has, for {@code always}, {@code eventually} and {@code expect}. Each method throws
 * {@link dev.kubesim.engine.scenario.BadScenarioException} for what a scenario file could not have.
 */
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

  /**
   * The live Pods, in any namespace, of an owner given as {@code NAME} or {@code KIND/NAME}. One that owns no Pods
   * itself, such as a Deployment, has those of its children. If no such owner is ever seen, the run is inconclusive.
   */
  public static Count ownedPods(String owner) {
    JsonObject settings =
        JsonObject.EMPTY.with("kind", "Pod").with("owner", owner).with("namespace", Check.Count.ANY_NAMESPACE);
    return (bound, number) -> of("count", settings.with(bound.key, number));
  }

  /** Holds if some object contains this part of one, written in YAML or JSON with at least its kind. */
  public static Check matches(String partial) {
    return of("matches", ScenarioParts.parse(partial, TestCode.origin()));
  }

  /** Holds if a rule in CEL is true, such as {@code size(pods) <= 5}. A rule that throws is inconclusive. */
  public static Check cel(String rule) {
    return of("cel", Json.of(rule));
  }

  /** How a number is compared. */
  public enum Bound {
    AT_LEAST("atLeast"), AT_MOST("atMost"), EXACTLY("exactly");

    private final String key;

    Bound(String key) {
      this.key = key;
    }
  }

  /** Some objects, whose number is to be bounded. */
  @FunctionalInterface
  public interface Count {
    /** Holds if the number of the objects compares with {@code number} in this way. */
    Check bounded(Bound bound, int number);

    /** Holds if there are this many of the objects, or more. */
    default Check atLeast(int number) {
      return bounded(Bound.AT_LEAST, number);
    }

    /** Holds if there are this many of the objects, or fewer. If there never are any, it is inconclusive. */
    default Check atMost(int number) {
      return bounded(Bound.AT_MOST, number);
    }

    /** Holds if there are just this many of the objects. */
    default Check exactly(int number) {
      return bounded(Bound.EXACTLY, number);
    }
  }
}
