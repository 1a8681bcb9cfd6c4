package dev.kubesim.engine.internal.trace;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import dev.kubesim.runtime.Wakeup;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** The events of one run, in order, with a running fingerprint that two runs share only while they are alike. */
public final class Trace {
  /**
   * An event in its place. {@link Lineage} gives its parents.
   *
   * @param id counted from 1
   * @param wakeup the event that last ran on, or woke, the thread or callback that it happened in
   * @param fingerprint of the run up to and including it, in which wake-ups play no part
   */
  public record Entry(int id, long nanos, Event event, Wakeup wakeup, long fingerprint) {}

  private final List<Entry> entries = new ArrayList<>();
  private final List<Consumer<Entry>> readers = new ArrayList<>();
  private final List<Holdup> holdups = new ArrayList<>();
  private final EventLoop loop;
  private final List<ApiRequest> secretWrites = new ArrayList<>();
  private LongSupplier schedule = () -> 0;
  private long fingerprint;
  private long outline;
  private int calls;
  private int setUpEntries;
  private boolean closed;

  public Trace(EventLoop loop) {
    this.loop = loop;
  }

  /** From now on the digest also covers {@code choices}, a fingerprint of the choices of thread so far. */
  public void coverSchedule(LongSupplier choices) {
    schedule = choices;
  }

  /** Adds a fault that writes nothing. */
  public void faulted(Fault fault, String what) {
    add(new Event.Faulted(fault, what, List.of()));
  }

  public void subscribe(Consumer<Entry> reader) {
    readers.add(reader);
  }

  /** The event becomes the parent of whatever the calling code goes on to do, schedule or wake. */
  public void add(Event event) {
    if (closed) {
      return;
    }
    long nanos = loop.elapsedNanos();
    fingerprint = mix(fingerprint, nanos, schedule.getAsLong(), content(event));
    outline = mix(outline, nanos, schedule.getAsLong(), shape(event));
    Entry entry = new Entry(entries.size() + 1, nanos, event,
        event instanceof Event.Stepped ? Wakeup.NONE : loop.wakeup(), fingerprint);
    entries.add(entry);
    loop.setWakeup(new Wakeup(entry.id(), false));
    calls += event instanceof Event.Called || event instanceof Event.Reviewed ? 1 : 0;
    for (Consumer<Entry> reader : readers) {
      reader.accept(entry);
    }
  }

  /** Ends the history at the verdict. What the run does while it is torn down is no part of it. */
  public void close() {
    if (!closed) {
      fingerprint = mix(fingerprint, loop.elapsedNanos(), schedule.getAsLong());
      outline = mix(outline, loop.elapsedNanos(), schedule.getAsLong());
      closed = true;
    }
  }

  /** What has happened so far was the set-up. */
  public void endSetUp() {
    setUpEntries = entries.size();
  }

  public boolean isSetUp(int index) {
    return index < setUpEntries;
  }

  public List<Entry> entries() {
    return entries;
  }

  public Entry entry(int id) {
    return entries.get(id - 1);
  }

  /** Says that the event which was just added keeps changes to a kind from a process, or from all of them. */
  public void noteHoldup(Optional<Actor> actor, String kind, long fromVersion) {
    if (!closed) {
      holdups.add(new Holdup(entries.size(), actor, kind, fromVersion));
    }
  }

  public List<Holdup> holdups() {
    return holdups;
  }

  /** How many calls have reached a fake, or gone to a webhook. */
  public int calls() {
    return calls;
  }

  public String digest() {
    return HexFormat.of().toHexDigits(fingerprint);
  }

  /** As {@link #digest}, but of who did what and when, and of no text. So it cannot confirm a guess at a password. */
  public String outline() {
    return HexFormat.of().toHexDigits(outline);
  }

  /** Keeps a request if it may carry a Secret's values, which must be masked even if it never lands. */
  public void noteSent(ApiRequest request) {
    if (!request.method().equals("GET") && request.uri().contains("/secrets")) {
      secretWrites.add(request);
    }
  }

  public List<ApiRequest> secretWrites() {
    return secretWrites;
  }

  private static long shape(Event event) {
    return mix(event.getClass().getName().hashCode(), event.by().map(Actor::controller).hashCode(),
        event.revisions().size(),
        event instanceof Event.Served served ? mix(served.method().hashCode(), served.code()) : 0);
  }

  private static long content(Event event) {
    return switch (event) {
      case Event.Stepped step -> mix(1, step.what().hashCode(), step.revisions().hashCode());
      case Event.Faulted fault -> mix(2, fault.what().hashCode());
      case Event.Started start -> mix(3, start.actor().name().hashCode());
      case Event.Ended end -> mix(4, end.actor().key(), end.how().hashCode());
      case Event.Deadlocked deadlock -> mix(13, deadlock.actor().key());
      case Event.Raced race -> mix(15, race.actor().key(), race.site().hashCode());
      case Event.ThreadDied death -> mix(14, death.actor().key());
      case Event.Served served ->
        mix(5, served.work().actor().key(), served.method().hashCode(), served.uri().hashCode(), served.content());
      case Event.Replied reply -> mix(6, reply.work().actor().key(), reply.uri().hashCode());
      case Event.Delivered delivery -> mix(7, delivery.actor().key(), delivery.event().type().name().hashCode(),
          Metadata.resourceVersion(delivery.event().object()), delivery.event().object().hashCode());
      case Event.ReconcileStarted start -> mix(8, start.work().actor().key(), start.work().subject().hashCode());
      case Event.ReconcileEnded end -> mix(9, end.work().number(), end.error().isEmpty() ? 0 : 1);
      case Event.Called call ->
        mix(11, call.work().actor().key(), call.method().hashCode(), call.args().hashCode(),
            call.error().hashCode());
      case Event.Reviewed review -> mix(12, review.call().name().hashCode(), review.call().review().hashCode(),
          review.outcome().sort().name().hashCode(), review.outcome().detail().hashCode());
      case Event.CacheRead read -> mix(10, read.work().actor().key(), read.read().resourceVersion());
    };
  }

  public static long mix(long... values) {
    long mixed = 0;
    for (long value : values) {
      mixed = Choices.scramble(mixed + 0x9e3779b97f4a7c15L) ^ value;
    }
    return Choices.scramble(mixed);
  }
}
