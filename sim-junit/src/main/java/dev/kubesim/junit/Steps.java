package dev.kubesim.junit;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.ScenarioParts;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.junit.internal.TestCode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.List;

/** Steps as values, for a {@link Simulation} or an arbitrary. A target is written as in {@code webapp/shop}. */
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

  public static Step apply(HasMetadata object) {
    return of("apply", Json.parseObject(new KubernetesSerialization().asJson(object)));
  }

  public static Step scale(String target, int replicas) {
    return of("scale", targeting(target).with("replicas", replicas));
  }

  /** A merge patch, in YAML or JSON. */
  public static Step patch(String target, String merge) {
    return of("patch", targeting(target).with("merge", ScenarioParts.parse(merge, TestCode.origin())));
  }

  /** Sets one of {@code fields}, or any in the spec, to a value that the CRD allows. {@code choice} decides both. */
  public static Step edit(String target, int choice, String... fields) {
    return of("edit", targeting(target).with("choice", choice).with("fields", JsonArray.ofTexts(List.of(fields))));
  }

  public static Step delete(String target) {
    return of("delete", targeting(target));
  }

  public static Step settle() {
    return new Step.Settle(TestCode.origin());
  }

  public static Step restart() {
    return new Step.Restart(TestCode.origin());
  }

  /** Lets virtual time pass. */
  public static Step advance(Duration time) {
    return of("wait", Json.of(time.toNanos() + "ns"));
  }

  private static JsonObject targeting(String target) {
    return JsonObject.EMPTY.with("target", target);
  }
}
