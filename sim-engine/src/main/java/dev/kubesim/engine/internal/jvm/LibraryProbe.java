package dev.kubesim.engine.internal.jvm;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.network.Causes;
import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Library;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Actors;
import dev.kubesim.engine.internal.world.Notes;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What patched library code tells the engine of its own workings, from a thread of one process. */
public final class LibraryProbe {
  /** The JVM and the JDK throw these for a mistake, even where the top frame is the application's. */
  private static final List<Class<?>> MISTAKES = List.of(NullPointerException.class, ClassCastException.class,
      IndexOutOfBoundsException.class, ArithmeticException.class, ArrayStoreException.class);

  private record Queued(String reconciler, ObjectKey key) {}

  private final Actors actors;
  private final Notes notes;

  private final Actor actor;
  private final Causes causes;
  private final Supplier<Optional<Work>> reconcile;
  private final EventHandlers handlers;
  private final Map<Work, Throwable> thrown = new HashMap<>();
  private final Map<Queued, Runnable> requeues = new LinkedHashMap<>();

  /** {@code reconcile} gives the one that the calling thread is in. */
  LibraryProbe(Actors actors, Notes notes, Actor actor, Causes causes, Supplier<Optional<Work>> reconcile) {
    this.actors = actors;
    this.notes = notes;

    this.actor = actor;
    this.causes = causes;
    this.reconcile = reconcile;
    this.handlers = new EventHandlers(notes, actor);
  }

  public void uses(Library library, String release) {
    actors.releases(actor).put(library, release);
  }

  /** A library's own factory only chooses a transport. The application's may also add interceptors. */
  public void replacesFactory(String className) {
    if (KnownLibraries.isApplication(className)) {
      notes.warn("kubesim used its own HttpClient.Factory in place of " + className.replaceFirst("/0x.*", "")
          + ", so any interceptor that this adds did not run; add it with withHttpClientBuilderConsumer");
    }
  }

  /** Names the reconciler of the reconcile that has just begun. */
  public void reconciling(String reconciler) {
    reconcile.get().ifPresent(work -> work.noteReconciler(reconciler));
  }

  /** The user's reconciler threw. An error handler comes next, and may keep the exception from the library. */
  public void reconcilerThrew(Throwable error) {
    reconcile.get().ifPresent(work -> {
      work.noteFailure();
      thrown.put(work, error);
    });
  }

  /** What the ending reconcile failed of. Its library may have seen nothing, or an error of the error handler. */
  public @Nullable Throwable failure(@Nullable Throwable seen) {
    Work work = reconcile.get().orElse(null);
    Throwable own = thrown.remove(work);
    if (seen == null && own != null && work != null && isDeliberate(Errors.chain(own).getLast())) {
      work.noteRejection();
    }
    return own != null ? own : seen;
  }

  private static boolean isDeliberate(Throwable error) {
    StackTraceElement[] stack = error.getStackTrace();
    return stack.length > 0 && KnownLibraries.isApplication(stack[0].getClassName())
        && MISTAKES.stream().noneMatch(mistake -> mistake.isInstance(error));
  }

  public EventHandlers handlers() {
    return handlers;
  }

  /** A library's own timer hands the controller every object again, now. */
  public void resyncing() {
    causes.resyncNow();
  }

  /** A library's own timer will reconcile this object after {@code delay}, unless something else does first. */
  public void resyncsAfter(ObjectKey key, Duration delay) {
    causes.resyncAfter(key, delay);
  }

  /** Running {@code requeue} on a thread of the process would queue this object again. */
  public void canRequeue(String reconciler, ObjectKey key, Runnable requeue) {
    requeues.put(new Queued(reconciler, key), requeue);
  }

  List<Runnable> requeues() {
    return List.copyOf(requeues.values());
  }
}
