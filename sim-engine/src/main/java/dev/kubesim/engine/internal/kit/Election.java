package dev.kubesim.engine.internal.kit;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Leader election by a Lease, with the timing of Kubernetes' own components, for a controller on the kit. */
final class Election {
  private static final Duration LEASE = Duration.ofSeconds(15);
  private static final Duration RENEW_DEADLINE = Duration.ofSeconds(10);
  private static final Duration RETRY = Duration.ofSeconds(2);
  private static final DateTimeFormatter MICROSECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Manager manager;
  private final ObjectKey key;
  private final String identity;
  private final Runnable onGained;
  private final Runnable onLost;
  private JsonObject lastSeen = JsonObject.EMPTY;
  private long lastSeenNanos;
  private @Nullable Cancellable deadline;

  /** {@code onLost} must end the process. */
  Election(ControllerContext context, ObjectKey key, String identity, Runnable onGained, Runnable onLost) {
    this.manager = Manager.start("leader-election", (_, _) -> {}, List.of(), context);
    this.key = key;
    this.identity = identity;
    this.onGained = onGained;
    this.onLost = onLost;
  }

  void campaign() {
    manager.client().send(ApiRequest.get(Requests.path(Kinds.LEASE, key)), reply -> {
      JsonObject spec = reply.body().object("spec");
      if (!spec.equals(lastSeen)) {
        lastSeen = spec;
        lastSeenNanos = manager.elapsedNanos();
      }
      if (reply.notFound()) {
        claim(ApiRequest.post(Kinds.LEASE.path(key.namespace()),
            held(JsonObject.EMPTY.withPath(Json.of(key.name()), "metadata", "name"))));
      } else if (reply.ok() && (List.of("", identity).contains(spec.text("holderIdentity"))
          || manager.elapsedNanos() - lastSeenNanos >= LEASE.toNanos())) {
        claim(ApiRequest.put(Requests.path(Kinds.LEASE, key), held(reply.body())));
      } else {
        manager.schedule(RETRY, this::campaign);
      }
    });
  }

  private JsonObject held(JsonObject lease) {
    return lease.with("spec", JsonObject.EMPTY.with("holderIdentity", identity)
        .with("leaseDurationSeconds", LEASE.toSeconds()).with("renewTime", MICROSECONDS.format(manager.instant())));
  }

  private void claim(ApiRequest write) {
    manager.client().send(write, reply -> {
      manager.schedule(RETRY, this::campaign);
      if (reply.ok()) {
        Cancellable earlier = deadline;
        deadline = manager.schedule(RENEW_DEADLINE, onLost);
        if (earlier == null) {
          onGained.run();
        } else {
          earlier.cancel();
        }
      }
    });
  }
}
