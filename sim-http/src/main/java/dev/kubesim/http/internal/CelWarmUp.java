package dev.kubesim.http.internal;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import dev.kubesim.runtime.SimulatorBug;

/**
 * Loads CEL's classes on a spare server. Otherwise the first CRD with a rule holds up the cluster's one thread, and
 * every client, for seconds.
 */
public final class CelWarmUp {
  private static final String DEFINITION = """
      {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
       "metadata": {"name": "props.kubesim.dev"},
       "spec": {"group": "kubesim.dev", "scope": "Cluster", "names": {"kind": "Prop", "plural": "props"},
         "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {
           "type": "object", "x-kubernetes-validations": [{"rule": "self.metadata.name.size() > 0"}]}}}]}}""";

  private CelWarmUp() {}

  public static void startInBackground() {
    Thread thread = new Thread(CelWarmUp::run, "kubesim-rehearsal");
    thread.setDaemon(true);
    thread.start();
  }

  static void run() {
    ApiResponse response = ApiServer.create(new EventLoop(), Choices.of(0))
        .handle(
            ApiRequest.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", Json.parseObject(DEFINITION)));
    if (!response.isSuccess()) {
      throw new SimulatorBug("the rehearsal's CRD was refused: " + response.object().text("message"));
    }
  }
}
