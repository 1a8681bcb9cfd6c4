package dev.kubesim.agent.internal.statics;

import dev.kubesim.agent.internal.boot.StaticHooks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One process's static fields. Classes are initialised on first use, by the rules that the JVM follows. */
public final class ProcessStatics {
  private final Map<Integer, Initialisation> begun = new HashMap<>();
  /** Each thread once for every initialiser that it is in. */
  private final List<Thread> initialising = Collections.synchronizedList(new ArrayList<>());
  private @Nullable Object[] @Nullable [] ready = StaticHooks.NONE;

  /** By class, the slots of those that have been initialised. */
  public @Nullable Object[] @Nullable [] ready() {
    return ready;
  }

  public @Nullable Object[] slots(int classId) {
    @Nullable
    Object[] done = classId < ready.length ? ready[classId] : null;
    return done != null ? done : initialise(classId);
  }

  /** Whether the calling thread is in a static initialiser. */
  public boolean isInitialising() {
    return initialising.contains(Thread.currentThread());
  }

  public void initialise(Class<?> type) {
    Shapes shapes = Shapes.of(type.getClassLoader());
    if (shapes != null) {
      Shape shape = shapes.find(type.getName()).orElse(null);
      if (shape != null && shape.isPerProcess()) {
        slots(shape.id());
      } else if (type.getSuperclass() != null) {
        initialise(type.getSuperclass());
      }
    }
  }

  private @Nullable Object[] initialise(int classId) {
    ManagedClass managed = ManagedClass.get(classId);
    Initialisation other = begun.get(classId);
    if (other != null) {
      if ((other.thread != Thread.currentThread() || other.succeeded.isDone()) && !other.succeeded.join()) {
        throw new NoClassDefFoundError("Could not initialize class " + managed.type().getName());
      }
      return other.slots;
    }
    Initialisation own = new Initialisation(managed.shape().newSlots());
    begun.put(classId, own);
    initialising.add(own.thread);
    try {
      if (managed.type().getSuperclass() != null) {
        initialise(managed.type().getSuperclass());
      }
      managed.runInitialiser();
    } catch (Throwable e) {
      own.succeeded.complete(false);
      throw e instanceof Error error ? error : new ExceptionInInitializerError(e);
    } finally {
      initialising.remove(own.thread);
    }
    if (classId >= ready.length) {
      ready = Arrays.copyOf(ready, 2 * classId + 1);
    }
    ready[classId] = own.slots;
    own.succeeded.complete(true);
    return own.slots;
  }

  public static Object canonicalConstant(Object constant, int classId) {
    return ManagedClass.get(classId).canonical((Enum<?>) constant);
  }

  @SuppressWarnings("EnumOrdinal") // Slots are laid out by it.
  static int ordinal(Enum<?> constant) {
    return constant.ordinal();
  }

  private static final class Initialisation {
    final Thread thread = Thread.currentThread();
    final CompletableFuture<Boolean> succeeded = new CompletableFuture<>();
    final @Nullable Object[] slots;

    Initialisation(@Nullable Object[] slots) {
      this.slots = slots;
    }
  }
}
