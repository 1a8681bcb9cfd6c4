package dev.kubesim.controllers.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InformerTest {
  private static final ResourceType TYPE = new ResourceType("", "v1", "ConfigMap", "configmaps", true);
  private static final String LIST = "/api/v1/configmaps";
  private static final String WATCH_FROM = LIST + "?watch=true&resourceVersion=";

  private final EventLoop loop = new EventLoop();
  private final List<String> uris = new ArrayList<>();
  private final List<String> changes = new ArrayList<>();
  private Receiver last;
  private int cancelled;
  private final Manager manager = new Manager(new ControllerContext(loop, (request, receiver) -> {
    uris.add(request.uri());
    last = receiver;
    return () -> cancelled++;
  }, Choices.of(1)), "test");

  @Test
  void resumesFromTheLastEventWithoutListing() {
    Informer informer = start(Informer.Options.DEFAULT);
    list(5, item("a", "1", 4));
    last.onEvent(new WatchEvent(WatchEvent.Type.DELETED, item("a", "1", 8)));
    last.onFailure(new IOException("reset"));
    pass();
    assertThat(uris).containsExactly(LIST, WATCH_FROM + 5, WATCH_FROM + 8);
    assertThat(changes).containsExactly("add 1", "remove 1");
    assertThat(informer.resourceVersion()).isEqualTo(8);
  }

  @Test
  void anExpiredWatchListsAgainAndAnnouncesWhatItMissed() {
    Informer informer = start(Informer.Options.DEFAULT);
    Index byUid = informer.store().index(object -> List.of(Metadata.uid(object)));
    list(5, item("gone", "1", 1), item("replaced", "2", 2), item("same", "3", 3), item("edited", "4", 4));
    changes.clear();
    Receiver expired = last;
    expired.onEvent(new WatchEvent(WatchEvent.Type.ERROR, JsonObject.EMPTY.with("code", 410)));
    expired.onWatchClosed();
    pass();
    list(9, item("replaced", "5", 7), item("same", "3", 3), item("edited", "4", 8));

    assertThat(uris).containsExactly(LIST, WATCH_FROM + 5, LIST, WATCH_FROM + 9);
    assertThat(changes).containsExactly("remove 1", "remove 2", "add 5", "update 4");
    assertThat(byUid.get("2")).isEmpty();
    assertThat(byUid.get("4")).singleElement().satisfies(object -> {
      assertThat(Metadata.resourceVersion(object)).isEqualTo(8);
      assertThat(object.text("kind")).isEqualTo("ConfigMap");
    });
  }

  @Test
  void backsOffWhileTheServerIsUnreachable() {
    start(Informer.Options.DEFAULT);
    for (long leastMillis : List.of(800L, 1600L, 3200L, 6400L, 12_800L, 15_000L, 15_000L)) {
      last.onFailure(new IOException("refused"));
      loop.runFor(Duration.ZERO);
      Duration wait = Duration.ofNanos(loop.nextDueNanos() - loop.elapsedNanos());
      assertThat(wait.toMillis()).isBetween(leastMillis, 2 * leastMillis);
      loop.runFor(wait);
    }
    assertThat(uris).hasSize(8).containsOnly(LIST);
  }

  @Test
  void aWatchThatClosesAtOnceIsNotReopenedAtOnce() {
    start(Informer.Options.DEFAULT);
    list(5);
    last.onWatchClosed();
    loop.runFor(Duration.ZERO);
    assertThat(uris).as("one that had been open a while is").hasSize(3);
    last.onWatchClosed();
    loop.runFor(Duration.ofMillis(700));
    assertThat(uris).hasSize(3);
    pass();
    assertThat(uris).hasSize(4);
  }

  @Test
  void resyncRepeatsEveryObjectWithoutARequest() {
    start(Informer.Options.DEFAULT.withResync(Duration.ofMinutes(1)));
    list(5, item("a", "1", 4));
    loop.runFor(Duration.ofMinutes(2));
    assertThat(changes).containsExactly("add 1", "update 1", "update 1");
    assertThat(uris).hasSize(2);
  }

  @Test
  void anOptionalKindThatIsNotServedSleepsUntilItIs() {
    Informer informer = start(Informer.Options.DEFAULT.asOptional());
    last.onResponse(ApiResponse.of(404, JsonObject.EMPTY));
    loop.runFor(Duration.ofHours(1));
    assertThat(uris).hasSize(1);
    informer.servedAs(TYPE);
    pass();
    assertThat(uris).containsExactly(LIST, LIST);
  }

  @Test
  void cancellingEndsTheWatchAndDropsWhatWasOnItsWay() {
    start(Informer.Options.DEFAULT);
    list(5);
    last.onEvent(new WatchEvent(WatchEvent.Type.ADDED, item("a", "1", 6)));
    manager.cancel();
    pass();
    assertThat(cancelled).isOne();
    assertThat(changes).isEmpty();
  }

  private Informer start(Informer.Options options) {
    Informer informer = manager.informer(TYPE, options);
    informer.store().onChange(change -> changes.add(
        (change.before() == null ? "add " : change.after() == null ? "remove " : "update ")
            + Metadata.uid(change.object())));
    pass();
    return informer;
  }

  private void list(long version, JsonObject... items) {
    last.onResponse(ApiResponse.of(200, JsonObject.EMPTY.with("items", JsonArray.of(items))
        .withPath(Json.of(Long.toString(version)), "metadata", "resourceVersion")));
    pass();
  }

  private void pass() {
    loop.runFor(Duration.ofSeconds(2));
  }

  private static JsonObject item(String name, String uid, long version) {
    return JsonObject.EMPTY.with("metadata",
        JsonObject.EMPTY.with("name", name).with("uid", uid).with("resourceVersion", Long.toString(version)));
  }
}
