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
    /** Its kind is not served in the version that it names, or is namespaced while the dependent is not. */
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

  /** Kubernetes looks an owner up in the version that the reference names, and keeps the dependent if it cannot. */
  private void read(OwnerReference owner, Graph.Id id) {
    ResourceType type = graph.type(id.kind()).orElseThrow();
    if (owner.apiVersion().equals(type.apiVersion())) {
      read(owner, id, type);
      return;
    }
    client.send(ApiRequest.get((type.group().isEmpty() ? "/api/" : "/apis/") + owner.apiVersion()), version -> {
      if (version.body().array("resources").objects().stream().anyMatch(it -> it.text("name").equals(type.plural()))) {
        read(owner, id, type);
      } else if (version.okOrGone()) {
        // With its whole kind gone, so is the owner. A list tells that from a version that is merely not served.
        client.send(ApiRequest.get(type.path("") + "?limit=1"), list -> {
          if (list.notFound()) {
            read(owner, id, type);
          } else {
            found(list.ok() ? Finding.UNRESOLVABLE : Finding.UNANSWERED);
          }
        });
      } else {
        found(Finding.UNANSWERED);
      }
    });
  }

  private void read(OwnerReference owner, Graph.Id id, ResourceType type) {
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
