package dev.kubesim.engine.internal.library;

import dev.kubesim.agent.internal.Patch;
import java.util.ArrayList;
import java.util.List;

/** The official Kubernetes Java client. It goes over sockets, and its informers and controllers are observed. */
final class OfficialClientAdapter implements LibraryAdapter {
  private static final String CLIENT = "io.kubernetes.client.";
  private static final String HOOKS = KnownLibraries.GUEST + "OfficialClientHooks#";

  @Override
  public List<String> shared() {
    return List.of(CLIENT + "openapi.models.", CLIENT + "proto.", CLIENT + "fluent.");
  }

  @Override
  public List<String> frameworks() {
    return List.of(CLIENT);
  }

  @Override
  public List<String> applications() {
    return List.of(CLIENT + "examples.");
  }

  @Override
  public List<Patch> patches() {
    String informer = CLIENT + "informer.cache.";
    List<Patch> patches = new ArrayList<>(List.of(
        new Patch.OnEntry(informer + "ReflectorRunnable", "run", HOOKS + "listing"),
        new Patch.OnEntry(informer + "Controller", "processLoop", HOOKS + "filling"),
        new Patch.OnEntry(CLIENT + "informer.ResyncRunnable", "run", HOOKS + "filling"),
        new Patch.OnEntry(informer + "Cache", "add", HOOKS + "stored"),
        new Patch.OnEntry(informer + "Cache", "update", HOOKS + "stored"),
        new Patch.OnEntry(informer + "Cache", "delete", HOOKS + "removed"),
        new Patch.OnEntry(CLIENT + "extended.workqueue.DefaultWorkQueue", "add", HOOKS + "queueing"),
        new Patch.BusyWait(CLIENT + "util.wait.Wait", "poll"),
        new Patch.Call(CLIENT + "extended.controller.DefaultController", "reconcile", HOOKS + "reconcile")));
    for (String read : List.of("list", "listKeys", "getByKey", "index", "indexKeys", "byIndex")) {
      patches.add(new Patch.OnEntry(informer + "Cache", read, HOOKS + "reading"));
    }
    return patches;
  }
}
