package dev.kubesim.junit;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.junit.internal.TestCode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * Steps as values, for {@link Simulation#steps} or an arbitrary. A target is written as in {@code webapp/shop}. Each
 * method throws {@link dev.kubesim.engine.scenario.BadScenarioException} for what a scenario file could not have.
 */
public final class Steps {
  private Steps() {}

  /** Any step, as a scenario file has it: {@code of("rolloutUndo: deployment/shop")}. */
  public static Step of(String yaml) {
    return ScenarioParts.step(ScenarioParts.parse(yaml, TestCode.origin()), TestCode.origin());
  }

  static Step of(String verb, Json settings) {
    return ScenarioParts.step(JsonObject.EMPTY.with(verb, settings), TestCode.origin());
  }

  /** Applies a file or folder, found in the working folder or on the class path. */
  public static Step apply(String path) {
    return of("apply", Json.of(TestCode.path(path).toString()));
  }

  /** Applies the object as it is now. */
  public static Step apply(HasMetadata object) {
    return of("apply", Json.parseObject(new KubernetesSerialization().asJson(object)));
  }

  /** Sets the replica count of a target, as {@code kubectl scale} does. */
  public static Step scale(String target, int replicas) {
    return of("scale", targeting(target).with("replicas", replicas));
  }

  /** Changes a target by a merge patch, written in YAML or JSON. */
  public static Step patch(String target, String merge) {
    return of("patch", targeting(target).with("merge", ScenarioParts.parse(merge, TestCode.origin())));
  }

  /** Sets one of {@code fields}, or any in the spec, to a value that the CRD allows. {@code choice} decides both. */
  public static Step edit(String target, int choice, String... fields) {
    return of("edit", targeting(target).with("choice", choice).with("fields", JsonArray.ofTexts(List.of(fields))));
  }

  /** Deletes a target, and waits until it has gone or the cluster has settled. */
  public static Step delete(String target) {
    return of("delete", targeting(target));
  }

  /** Waits until nothing has changed for 60 virtual seconds. */
  public static Step settle() {
    return new Step.Settle(TestCode.origin());
  }

  /** Restarts the controllers' processes, which lose their memory and their files. */
  public static Step restart() {
    return new Step.Restart(TestCode.origin());
  }

  /** Rolls out other code for a controller. Later crashes restart the new code. */
  public static Step replaceController(Consumer<NextRelease> next) {
    NextRelease release = new NextRelease();
    next.accept(release);
    return of("replaceController", release.keys());
  }

  /** Lets virtual time pass. */
  public static Step advance(Duration time) {
    return of("wait", Json.of(time.toNanos() + "ns"));
  }

  private static JsonObject targeting(String target) {
    return JsonObject.EMPTY.with("target", target);
  }
}
