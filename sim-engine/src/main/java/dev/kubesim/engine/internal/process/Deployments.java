package dev.kubesim.engine.internal.process;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ContainerRuntime;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.scenario.Controller;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The controllers that run as the Pods of their own Deployments. */
public interface Deployments extends ContainerRuntime {
  /** Whether each Deployment that wants Pods has had one that was ready. */
  boolean haveStarted();

  /** Why a controller has never got going. It is then not to blame for what is undone. */
  Optional<String> whyNotStarted();

  /** What keeps a Deployment's latest code from running now. */
  Optional<String> whyNotRunning();

  /** The new Pods of the program's controller are to run it. Gives a test for the old code having gone. */
  BooleanSupplier replace(Program program);

  /** The request that makes a Deployment roll out new Pods, by its own strategy. */
  static ApiRequest rollOut(Controller.Deployment deployment, String annotation, String value) {
    return ApiRequest.patch(
        Kinds.DEPLOYMENT.path(deployment.namespace()) + "/" + deployment.name() + "?fieldManager=kubectl-rollout",
        ApiRequest.MERGE_PATCH,
        JsonObject.EMPTY.withPath(Json.of(value), "spec", "template", "metadata", "annotations", annotation));
  }
}
