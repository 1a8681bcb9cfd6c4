package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.object;

import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookClient;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.internal.patch.MergePatch;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Webhooks at the other end of a network, which takes 10 ms. */
final class FarWebhooks implements WebhookClient {
  final List<WebhookCall> calls = new ArrayList<>();
  private final Map<String, Function<WebhookCall, WebhookReply>> servers = new HashMap<>();
  private final Api api;

  FarWebhooks(Api api) {
    this.api = api;
    api.server.callWebhooksThrough(this);
  }

  @Override
  public void call(WebhookCall call, Consumer<WebhookReply> reply) {
    calls.add(call);
    api.loop.schedule(Duration.ofMillis(10), () -> reply
        .accept(servers.getOrDefault(call.name(), unused -> new WebhookReply.Unserved("nobody is there")).apply(call)));
  }

  void reply(String name, WebhookReply reply) {
    servers.put(name, call -> reply);
  }

  /** Serves a webhook with a function from a review's request to its response. */
  void serve(String name, UnaryOperator<JsonObject> handler) {
    servers.put(name, call -> {
      JsonObject request = call.review().object("request");
      return new WebhookReply.Answered(200, new Body.Tree(
          call.review().without("request").with("response", handler.apply(request).with("uid", request.text("uid")))));
    });
  }

  static JsonObject patching(String operations) {
    return object("allowed: true, patchType: JSONPatch").with("patch",
        Base64.getEncoder().encodeToString(Api.value("[" + operations + "]").toBytes()));
  }

  List<JsonObject> requests() {
    return calls.stream().map(call -> call.review().object("request")).toList();
  }

  /** Sends a request, and gives the webhooks a second. */
  ApiResponse send(ApiRequest request) {
    Api.Inbox inbox = new Api.Inbox();
    api.server.send(request, inbox);
    api.loop.runFor(Duration.ofSeconds(1));
    return inbox.response;
  }

  ApiResponse create(String collection, String fields) {
    return send(ApiRequest.post(collection, api.manifest(collection, fields)));
  }

  /** Stores a configuration with one webhook, {@code NAME.example.com}, for every operation on these resources. */
  void configure(String kind, String name, String resources, String fields) {
    JsonObject webhook = MergePatch.apply(object("name: " + name + ".example.com, sideEffects: None, "
        + "admissionReviewVersions: [v1], clientConfig: {service: {namespace: ops, name: hooks, path: /check}}, "
        + "rules: [{operations: ['*'], apiGroups: ['*'], apiVersions: ['*'], resources: [" + resources + "]}]"),
        object(fields));
    Api.ok(api.create("/apis/admissionregistration.k8s.io/v1/" + kind + "webhookconfigurations",
        "metadata: {name: " + name + "}, webhooks: [" + webhook + "]"));
  }
}
