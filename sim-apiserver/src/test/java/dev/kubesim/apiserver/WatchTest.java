package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.SERVICES;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class WatchTest {
  private final Api api = new Api();

  @Test
  void enteringASelectorIsAddedAndLeavingItIsDeleted() {
    Api.Inbox watch = api.watch(MAPS + "?watch=1&labelSelector=tier%3Dweb");
    ok(api.create(MAPS, ""));
    ok(api.merge(MAPS + "/a", "metadata: {labels: {tier: web}}"));
    ok(api.merge(MAPS + "/a", "metadata: {labels: {tier: db}}"));
    assertThat(watch.summary()).containsExactly("ADDED a", "DELETED a");
    assertThat(Metadata.resourceVersion(watch.events.get(1).object())).isEqualTo(api.server.resourceVersion());
  }

  @Test
  void historyIsReplayedUntilItIsCompacted() {
    String uri = MAPS + "?watch=1&resourceVersion=" + api.server.resourceVersion();
    ok(api.create(MAPS, ""));
    assertThat(api.watch(uri).summary()).containsExactly("ADDED a");
    api.server.compact();
    Api.Inbox expired = api.watch(uri);
    assertThat(expired.events).singleElement().extracting(event -> event.object().integer("code", 0)).isEqualTo(410L);
    assertThat(expired.closed).isTrue();
  }

  @Test
  void initialEventsEndWithABookmarkAndTheWatchWithItsTimeout() {
    ok(api.create(MAPS, ""));
    Api.Inbox watch = api.watch(MAPS
        + "?watch=1&sendInitialEvents=true&resourceVersionMatch=NotOlderThan"
        + "&allowWatchBookmarks=true&timeoutSeconds=90");
    assertThat(watch.events.get(1).object().at("metadata", "annotations", "k8s.io/initial-events-end"))
        .isEqualTo(Json.of("true"));
    ok(api.create(SERVICES, "spec: {clusterIP: None}"));
    api.loop.runFor(Duration.ofSeconds(89));
    assertThat(watch.summary()).containsExactly("ADDED a", "BOOKMARK", "BOOKMARK");
    assertThat(watch.closed).isFalse();
    api.loop.runFor(Duration.ofSeconds(1));
    assertThat(watch.closed).isTrue();
  }

  @Test
  void aReceiverThatWritesDoesNotReorderAnotherWatch() {
    api.server.send(ApiRequest.get(MAPS + "?watch=1"), new Receiver() {
      @Override
      public void onResponse(ApiResponse response) {}

      @Override
      public void onFailure(IOException cause) {}

      @Override
      public void onEvent(WatchEvent event) {
        api.delete(MAPS + "/a");
      }
    });
    Api.Inbox other = api.watch(MAPS + "?watch=1");
    ok(api.create(MAPS, ""));
    assertThat(other.summary()).containsExactly("ADDED a", "DELETED a");
  }

  @Test
  void laterPagesShowTheCollectionAsItWasAtTheFirst() {
    List.of("a", "b", "c").forEach(name -> ok(api.create(MAPS, "metadata: {name: " + name + "}")));
    JsonObject first = ok(api.get(MAPS + "?limit=1")).object("metadata");
    assertThat(first.integer("remainingItemCount", 0)).isEqualTo(2);
    ok(api.delete(MAPS + "/b"));
    String rest = MAPS + "?continue=" + first.text("continue");
    assertThat(ok(api.get(rest)).array("items").objects()).map(Metadata::name).containsExactly("b", "c");
    api.server.compact();
    assertThat(api.get(rest).code()).isEqualTo(410);
  }
}
