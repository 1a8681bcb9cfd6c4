package dev.kubesim.fabric8.internal;

import dev.kubesim.apiserver.admission.AdmissionRequest;
import dev.kubesim.apiserver.admission.Hooks;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.WallPacedLoop;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Adds and removes a server's hooks from any thread. Each change has taken effect when its call returns. */
public record LoopHooks(WallPacedLoop loop, Hooks server) implements Hooks {
  @Override
  public Cancellable mutating(String name, Function<AdmissionRequest, JsonObject> hook) {
    return add(() -> server.mutating(name, hook));
  }

  @Override
  public Cancellable validating(String name, Consumer<AdmissionRequest> hook) {
    return add(() -> server.validating(name, hook));
  }

  @Override
  public Cancellable conversion(String definitionName, BiFunction<JsonObject, String, JsonObject> hook) {
    return add(() -> server.conversion(definitionName, hook));
  }

  private Cancellable add(Supplier<Cancellable> addition) {
    Cancellable added = loop.call(addition);
    return () -> loop.call(() -> {
      added.cancel();
      return added;
    });
  }
}
