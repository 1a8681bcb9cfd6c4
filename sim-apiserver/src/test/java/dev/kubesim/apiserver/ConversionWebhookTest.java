package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ConversionWebhookTest {
  private static final String NAME = "widgets.example.com";
  private static final String V2 = WIDGETS.replace("v1", "v2");

  private final Api api = new Api();
  private final FarWebhooks far = new FarWebhooks(api);

  ConversionWebhookTest() {
    ok(api.define("properties: {size: {type: integer}}"));
    ok(api.merge(Api.DEFINITIONS + "/" + NAME, "spec: {conversion: {strategy: Webhook, webhook: "
        + "{conversionReviewVersions: [v1], clientConfig: {service: {namespace: a, name: b}}}}}"));
    serve(UnaryOperator.identity());
  }

  /** Version 2 counts in tenths. */
  private void serve(UnaryOperator<JsonObject> spoil) {
    far.serve(NAME, request -> object("result: {status: Success}").with("convertedObjects",
        request.array("objects").mapObjects(widget -> {
          String version = request.text("desiredAPIVersion");
          long size = widget.object("spec").integer("size", 0);
          return spoil.apply(widget.with("apiVersion", version)
              .withPath(Json.of(version.endsWith("v2") ? size * 10 : size / 10), "spec", "size"));
        })));
  }

  private static long size(JsonObject widget) {
    return widget.object("spec").integer("size", -1);
  }

  @Test
  void writesReadsAndListsAreConverted() {
    JsonObject created = ok(far.create(V2, "spec: {size: 30}"));
    assertThat(ok(far.send(ApiRequest.get(V2 + "/a")))).isEqualTo(created);
    assertThat(size(ok(api.get(WIDGETS + "/a")))).isEqualTo(3);
    ok(far.create(WIDGETS, "metadata: {name: b}, spec: {size: 4}"));
    far.calls.clear();
    assertThat(ok(far.send(ApiRequest.get(V2))).array("items").objects()).map(ConversionWebhookTest::size)
        .containsExactly(30L, 40L);
    assertThat(far.calls).hasSize(1);
    long version = api.server.resourceVersion();
    ok(far.send(ApiRequest.put(V2 + "/a", created)));
    assertThat(api.server.resourceVersion()).isEqualTo(version);
  }

  @Test
  void aWatchGetsEveryChangeInOrder() {
    ok(api.create(WIDGETS, "spec: {size: 1}"));
    Api.Inbox watch =
        api.watch(V2 + "?watch=true&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true");
    ok(api.merge(WIDGETS + "/a", "spec: {size: 2}"));
    ok(api.delete(WIDGETS + "/a"));
    assertThat(watch.events).isEmpty();
    api.loop.runFor(Duration.ofSeconds(1));
    assertThat(watch.events).map(event -> event.type() + " " + size(event.object()))
        .containsExactly("ADDED 10", "BOOKMARK -1", "MODIFIED 20", "DELETED 20");
  }

  @Test
  void whileTheWebhookIsDownOnlyTheStoredVersionIsServed() {
    far.reply(NAME, new WebhookReply.Unreachable("EOF"));
    Api.Inbox watch = api.watch(V2 + "?watch=true");
    ok(far.create(WIDGETS, "spec: {size: 1}"));
    assertThat(far.send(ApiRequest.get(V2 + "/a")).object().text("message")).isEqualTo(
        "conversion webhook for example.com/v1, Kind=Widget failed: Post \"https://b.a.svc:443/?timeout=30s\": EOF");
    assertThat(watch.summary()).containsExactly("ERROR");
    assertThat(watch.closed).isTrue();
  }

  @Test
  void anObserverReadsACacheThatCatchesUp() {
    ResourceType v2 = api.server.findType("example.com/v2", "Widget").orElseThrow();
    far.reply(NAME, new WebhookReply.Unreachable("EOF"));
    ok(far.create(WIDGETS, "spec: {size: 1}"));
    assertThat(api.server.awaitsConversion(() -> api.server.objects(v2))).isTrue();
    assertThat(api.server.objects(v2)).map(Metadata::name).containsExactly("a");
    serve(UnaryOperator.identity());
    api.loop.runFor(Duration.ofSeconds(2));
    assertThat(api.server.awaitsConversion(() -> api.server.objects(v2))).isFalse();
    assertThat(api.server.objects(v2)).map(ConversionWebhookTest::size).containsExactly(10L);
  }

  @Test
  void aConversionMayNotRenameTheObject() {
    serve(widget -> widget.withPath(Json.of("other"), "metadata", "name"));
    assertThat(far.create(V2, "").object().text("message")).endsWith("must have the same name: a != other");
    assertThat(api.get(WIDGETS + "/a").code()).isEqualTo(404);
  }

  @Test
  void aDefinitionIsEmptiedOnceItsWebhookAnswers() {
    ok(api.create(WIDGETS, ""));
    far.configure("validating", "keep", "widgets", "");
    far.reply("keep.example.com", new WebhookReply.Unreachable("EOF"));
    ok(far.send(ApiRequest.delete(Api.DEFINITIONS + "/" + NAME)));
    ok(api.get(WIDGETS + "/a"));
    far.serve("keep.example.com", request -> object("allowed: true"));
    api.loop.runFor(Duration.ofSeconds(10));
    assertThat(api.get(Api.DEFINITIONS + "/" + NAME).code()).isEqualTo(404);
  }
}
