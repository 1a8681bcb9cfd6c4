package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** Calls one probe of one life of a container, again and again, and says when enough answers in a row agree. */
final class Prober implements Cancellable {
  /** What a probe is for. */
  enum Kind {
    STARTUP("Startup"), LIVENESS("Liveness"), READINESS("Readiness");

    private final String title;

    Kind(String title) {
      this.title = title;
    }

    String label() {
      return title.toLowerCase(Locale.ROOT) + " probe";
    }

    JsonObject in(JsonObject container) {
      return container.object(title.toLowerCase(Locale.ROOT) + "Probe");
    }
  }

  /** Hears of each verdict, which is repeated for as long as it stands. */
  interface Listener {
    void passed(Kind kind);

    void failed(Kind kind, String complaint);

    /** The probe has yet to pass or fail, and is next called after {@code delay}. */
    void undecidedFor(Duration delay);
  }

  private final Handlers handlers;
  private final Kind kind;
  private final JsonObject probe;
  private final Listener listener;
  private Cancellable tick = () -> {};
  private Cancellable call = () -> {};
  private boolean calling;
  private boolean decided;
  private int successes;
  private int failures;

  /** {@code age} is how long the container has been running. */
  Prober(Handlers handlers, Kind kind, Duration age, Listener listener) {
    this.handlers = handlers;
    this.kind = kind;
    this.probe = kind.in(handlers.container());
    this.listener = listener;
    long delay = Math.max(1, probe.integer("initialDelaySeconds", 0) - age.toSeconds());
    // A kubelet probes on a beat, and out of turn only to find whether a container has become ready.
    callAfter(kind == Kind.READINESS ? delay : Math.ceilDiv(delay, period()) * period());
  }

  private long period() {
    return Math.max(1, probe.integer("periodSeconds", 10));
  }

  private void callAfter(long seconds) {
    if (!decided) {
      listener.undecidedFor(Duration.ofSeconds(seconds));
    }
    tick = handlers.world().loop().schedule(Duration.ofSeconds(seconds), () -> {
      callAfter(period());
      if (!calling) {
        calling = true;
        call = handlers.run(probe, kind.label(), Duration.ofSeconds(probe.integer("timeoutSeconds", 1)), this::count);
      }
    });
  }

  private void count(Optional<String> failure) {
    calling = false;
    successes = failure.isEmpty() ? successes + 1 : 0;
    failures = failure.isEmpty() ? 0 : failures + 1;
    if (successes >= probe.integer("successThreshold", 1)) {
      decided = true;
      listener.passed(kind);
    } else if (failures >= probe.integer("failureThreshold", 3)) {
      decided = true;
      listener.failed(kind, kind.title + " probe failed: " + failure.orElse(""));
    }
  }

  @Override
  public void cancel() {
    tick.cancel();
    call.cancel();
  }
}
