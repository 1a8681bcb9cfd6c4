package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.ApiClient;
import dev.kubesim.controllers.kit.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds out what has become of an object's owners. Only the server's word is taken that one is gone or going. */
final class OwnerCheck {
  /** What an owner reference leads to. */
  enum Finding {
    /** It exists, and the caches will say when that changes. */
    PRESENT,
    /** It exists, but might come and go without the caches ever showing it. */
    UNCACHED,
    /** It is being deleted in the foreground. */
    WAITING, GONE,
    /** Its kind has never been served, or is namespaced while the dependent is not. */
    UNRESOLVABLE,
    /** The server did not say. */
    UNANSWERED
  }

  private final Graph graph;
  private final ApiClient client;
  private final JsonObject dependent;
  private final List<OwnerReference> owners;
  private final List<Finding> findings = new ArrayList<>();
  private final Consumer<List<Finding>> then;

  private OwnerCheck(Graph graph, ApiClient client, JsonObject dependent, Consumer<List<Finding>> then) {
    this.graph = graph;
    this.client = client;
    this.dependent = dependent;
    this.owners = Metadata.owners(dependent);
    this.then = then;
  }

  /** Gives one finding for each of the object's owner references, in their order. */
  static void run(Graph graph, ApiClient client, JsonObject dependent, Consumer<List<Finding>> then) {
    new OwnerCheck(graph, client, dependent, then).proceed();
  }

  private void proceed() {
    while (findings.size() < owners.size()) {
      OwnerReference owner = owners.get(findings.size());
      Optional<Graph.Id> id = graph.locate(owner, dependent);
      if (id.isEmpty()) {
        findings.add(Finding.UNRESOLVABLE);
      } else if (graph.isHeldBy(owner, dependent)) {
        findings.add(Finding.PRESENT);
      } else {
        read(owner, id.get());
        return;
      }
    }
    then.accept(findings);
  }

  private void read(OwnerReference owner, Graph.Id id) {
    ResourceType type = graph.type(id.kind()).orElseThrow();
    client.send(ApiRequest.get(Requests.path(type, id.key())), live -> {
      if (live.ok() && Metadata.uid(live.body()).equals(owner.uid())) {
        found(Cascade.FOREGROUND.isUnderWay(live.body()) ? Finding.WAITING : Finding.UNCACHED);
      } else if (live.ok() || (live.notFound() && live.body().object("details").has("name"))) {
        found(Finding.GONE);
      } else if (live.notFound()) {
        // It is the path that is missing. The owner went with its definition, unless only this version was withdrawn.
        client.send(ApiRequest.get(Requests.path(Definitions.TYPE, Definitions.keyFor(type))),
            definition -> found(definition.notFound() ? Finding.GONE : Finding.UNANSWERED));
      } else {
        found(Finding.UNANSWERED);
      }
    });
  }

  private void found(Finding finding) {
    findings.add(finding);
    proceed();
  }
}
