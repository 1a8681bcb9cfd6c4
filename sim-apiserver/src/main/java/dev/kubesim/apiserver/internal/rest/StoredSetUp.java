package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.internal.fields.ManagedFields;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.internal.syntax.FieldOrder;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts a server from the cluster that this JVM's last one had after its set-up, which is what is written before any
 * time has passed. While a server is sent the same writes in the same order, it stores the objects that they gave then,
 * under UIDs of its own. Listeners and watches see every revision, as they would have.
 *
 * <p>That ends at the first write whose result could differ in more than its UID: one that meets a webhook or a policy,
 * draws a name or an address, or mentions a UID. It also ends when anything else changes the store.
 */
final class StoredSetUp {
  private static final int MOST_WRITES = 500;
  private static final long MOST_WEIGHT = 16L << 20;
  private static final int CREATED = 201;
  private static final AtomicReference<@Nullable Write> FIRST = new AtomicReference<>();

  private final ServerState cluster;
  private final AdmissionChain admission;
  private final long startNanos;
  private final List<String> uids = new ArrayList<>();
  /** Where the next write is kept. Null once the set-up has ended. */
  private @Nullable AtomicReference<@Nullable Write> place = FIRST;
  private long version;
  private int writes;
  private long weight;

  /** Beside the request, all that a result depends on which is not in the store. */
  private record Setting(User user, String time, boolean admitsAccounts) {}

  /** {@code written} is as {@link ObjectStore#written} gives it. */
  private record Write(ApiRequest request, Setting setting, Answer answer, List<String> warnings, JsonObject written,
      AtomicReference<@Nullable Write> next) {}

  StoredSetUp(ServerState cluster, AdmissionChain admission) {
    this.cluster = cluster;
    this.admission = admission;
    startNanos = cluster.scheduler().elapsedNanos();
    version = cluster.store().version();
  }

  /** Does and gives what {@code writing}, a create, update or patch, would. */
  Answer write(Call call, Supplier<Answer> writing) {
    AtomicReference<@Nullable Write> here = place;
    if (here == null || hasEnded()) {
      end();
      return writing.get();
    }
    Setting setting = new Setting(call.user(), cluster.now(), cluster.admitsAccounts());
    Write known = here.get();
    if (known != null && known.setting().equals(setting) && areAlike(known.request(), call.request())) {
      return pass(known, repeat(call, known));
    }
    JsonObject live = cluster.store().get(call.resource().storage(), call.key());
    Answer answer = writing.get();
    if (!isRepeatable(call, live, answer.body())) {
      return answer;
    }
    Write write = new Write(call.copy().request(), setting, answer, List.copyOf(call.warnings()),
        Objects.requireNonNull(cluster.store().written(call.type(), ObjectKey.of(answer.body()))),
        new AtomicReference<>());
    here.set(write);
    return pass(write, answer);
  }

  /** Runs work of the server's own, which follows from the store and the time alone. */
  void include(Runnable work) {
    boolean wasInStep = cluster.store().version() == version;
    work.run();
    if (wasInStep) {
      version = cluster.store().version();
    }
  }

  void end() {
    place = null;
  }

  private boolean hasEnded() {
    return cluster.store().version() != version || cluster.scheduler().elapsedNanos() != startNanos
        || writes >= MOST_WRITES || weight >= MOST_WEIGHT || admission.isJudged();
  }

  private static boolean areAlike(ApiRequest one, ApiRequest other) {
    if (!one.uri().equals(other.uri()) || !one.method().equals(other.method())
        || !one.headers().equals(other.headers())) {
      return false;
    }
    if (one.body() instanceof Body.Tree tree && other.body() instanceof Body.Tree that) {
      return FieldOrder.isEqualInOrder(tree.json(), that.json());
    }
    return one.body().equals(other.body());
  }

  private Answer repeat(Call call, Write known) {
    ObjectStore store = cluster.store();
    JsonObject object = known.answer().body();
    JsonObject live = store.get(call.type(), ObjectKey.of(object));
    Json uid = Json.of(live == null ? cluster.newUid() : Metadata.uid(live));
    JsonObject stored = store.put(call.type(), object.withPath(uid, "metadata", "uid"));
    if (!FieldOrder.isEqualInOrder(known.written(), object)) {
      store.noteWritten(call.type(), known.written().withPath(uid, "metadata", "uid"));
    }
    call.warnings().addAll(known.warnings());
    return new Answer(known.answer().code(), stored);
  }

  /** Whether the call has stored just {@code result}, with no conversion, and would under any other UIDs. */
  private boolean isRepeatable(Call call, @Nullable JsonObject live, JsonObject result) {
    if (cluster.store().version() != version + 1 || !cluster.hasDrawnOnlyUids()
        || !call.type().equals(call.resource().storage())
        || (live != null && !live.text("apiVersion").equals(call.type().apiVersion()))
        || !result.equals(cluster.store().get(call.type(), ObjectKey.of(result)))) {
      return false;
    }
    String text = call.request().uri() + new String(call.request().body().bytes(), StandardCharsets.UTF_8)
        + ManagedFields.strip(result).withPath(Json.of(""), "metadata", "uid");
    return !text.contains(Metadata.uid(result)) && uids.stream().noneMatch(text::contains);
  }

  private Answer pass(Write write, Answer answer) {
    if (answer.code() == CREATED) {
      uids.add(Metadata.uid(answer.body()));
    }
    place = write.next();
    version = cluster.store().version();
    writes++;
    weight += answer.body().weight();
    return answer;
  }
}
