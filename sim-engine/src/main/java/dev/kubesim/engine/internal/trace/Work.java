package dev.kubesim.engine.internal.trace;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One stretch of a controller's work. Where reconciles can be seen it is a reconcile. Elsewhere it is what one thread
 * does from a read of a cache, or from waking, through the requests that follow without a pause.
 */
public final class Work {
  /** What a reconcile is about, as its controller's cache held it. */
  public record Subject(String kind, ObjectKey key, String uid, long resourceVersion) {}

  /**
   * A look at a cache that had taken in everything up to {@code resourceVersion}, while the server had more.
   *
   * @param callSite the application's line that looked, when the run was asked to find out; else empty
   */
  public record Read(ResourceType type, long nanos, long resourceVersion, long serverVersion, String callSite) {
    public Read(ResourceType type, long nanos, long resourceVersion, long serverVersion) {
      this(type, nanos, resourceVersion, serverVersion, "");
    }
  }

  /**
   * Why a write was made.
   *
   * @param depth how many writes came before it in a chain, each triggering the next
   * @param byTimer whether a timer began that chain
   */
  public record Cause(int depth, boolean byTimer) {
    public static final Cause OUTSIDE = new Cause(0, false);
    public static final Cause TIMER = new Cause(0, true);

    public Cause next() {
      return new Cause(depth + 1, byTimer);
    }
  }

  private final Actor actor;
  private final int number;
  private final @Nullable Subject subject;
  private final Cause cause;
  private final long startNanos;
  private final Map<String, Read> inherited = new HashMap<>();
  private final Map<String, Read> reads = new HashMap<>();
  private final Set<String> listed = new HashSet<>();
  private final Set<String> written = new HashSet<>();
  private final Map<String, Long> ownVersionsSeen = new HashMap<>();
  private @Nullable Work handedOnBy;
  private long activeNanos;
  private boolean sent;
  private String reconciler = "";
  private boolean failed;
  private boolean rejected;
  private boolean resync;

  /** Work that is not a reconcile takes over what {@code previous}, on the same thread, had read. */
  public Work(Actor actor, int number, @Nullable Subject subject, Cause cause, long nanos, @Nullable Work previous) {
    this.actor = actor;
    this.number = number;
    this.subject = subject;
    this.cause = cause;
    this.startNanos = nanos;
    this.activeNanos = nanos;
    if (previous != null && subject == null && previous.subject == null) {
      inherited.putAll(previous.inherited);
      inherited.putAll(previous.reads);
    }
  }

  public Actor actor() {
    return actor;
  }

  /** Counts the run's reconciles from 1; 0 for other work. */
  public int number() {
    return number;
  }

  public Optional<Subject> subject() {
    return Optional.ofNullable(subject);
  }

  public Cause cause() {
    return cause;
  }

  public long startNanos() {
    return startNanos;
  }

  public long activeNanos() {
    return activeNanos;
  }

  public void activeAt(long nanos) {
    activeNanos = nanos;
  }

  /** Other work of the same process woke the thread for this, as by giving a task to a pool. */
  public void noteHandedOnBy(Work other) {
    handedOnBy = other;
  }

  /** It has asked the API server for a whole list of this resource. */
  public void noteListing(String plural) {
    listed.add(plural);
  }

  /** Its own read, or else that of the work which handed it on, unless one of them asked the server. */
  public Optional<Read> readBehind(ResourceType type) {
    Work next = this;
    while (next.readOf(type).isEmpty() && next.subject == null && next.handedOnBy != null
        && !next.listed.contains(type.plural())) {
      next = next.handedOnBy;
    }
    return next != this && next.listed.contains(type.plural()) ? Optional.empty() : next.readOf(type);
  }

  public boolean hasRead(ResourceType type) {
    return reads.containsKey(name(type));
  }

  /** Notes a read, and says whether it is the first of its kind, which is the one that the work is taken to act on. */
  public boolean noteRead(Read read) {
    return reads.putIfAbsent(name(read.type()), read) == null;
  }

  public Optional<Read> readOf(ResourceType type) {
    return Optional.ofNullable(reads.getOrDefault(name(type), inherited.get(name(type))));
  }

  /** A library has shown it this version of an object, from a cache of the process's own writes. */
  public void noteOwnVersion(String uid, long resourceVersion) {
    ownVersionsSeen.putIfAbsent(uid, resourceVersion);
  }

  /** 0 if there was none. */
  public long ownVersionSeen(String uid) {
    return ownVersionsSeen.getOrDefault(uid, 0L);
  }

  public boolean followsARead() {
    return !reads.isEmpty() || !inherited.isEmpty();
  }

  /** Tells apart the reconcilers of one process; empty where it has only one, or they cannot be seen. */
  public String reconciler() {
    return reconciler;
  }

  public void noteReconciler(String name) {
    reconciler = name;
  }

  /** Whether the reconciler has thrown, so that what follows is its error handler's doing. */
  public boolean hasFailed() {
    return failed;
  }

  public void noteFailure() {
    failed = true;
  }

  /** Whether the application threw on purpose, and its error handler then asked for no retry. */
  public boolean isRejection() {
    return rejected;
  }

  public void noteRejection() {
    rejected = true;
  }

  /** Whether a library's periodic resync began it. */
  public boolean isResync() {
    return resync;
  }

  public void noteResync() {
    resync = true;
  }

  /** Whether a write of this work made its own subject again, which must have been deleted meanwhile. */
  public boolean revives(Revision write) {
    return subject != null && write.before() == null && subject.kind().equals(write.type().kind())
        && subject.key().equals(ObjectKey.of(write.object()));
  }

  public boolean hasSent() {
    return sent;
  }

  public boolean hasWritten(String uri) {
    return written.contains(uri);
  }

  public void noteRequest(String uri, boolean changesNamedObject) {
    sent = true;
    if (changesNamedObject) {
      written.add(uri);
    }
  }

  private static String name(ResourceType type) {
    return type.plural() + "." + type.group();
  }
}
