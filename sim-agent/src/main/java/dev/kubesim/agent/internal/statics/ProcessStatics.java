package dev.kubesim.agent.internal.statics;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One process's static fields. Classes are initialised on first use, by the rules that the JVM follows. */
public final class ProcessStatics {
  private final List<@Nullable Initialisation> ready = new ArrayList<>();
  private final Map<Integer, Initialisation> begun = new HashMap<>();

  public @Nullable Object[] slots(int classId) {
    Initialisation done = classId < ready.size() ? ready.get(classId) : null;
    return done != null ? done.slots : initialise(classId);
  }

  public void initialise(Class<?> type) {
    if (type.getClassLoader() instanceof Shapes.Owner owner) {
      Shape shape = owner.shapes().find(type.getName()).orElse(null);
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
    try {
      if (managed.type().getSuperclass() != null) {
        initialise(managed.type().getSuperclass());
      }
      managed.runInitialiser();
    } catch (Throwable e) {
      own.succeeded.complete(false);
      throw e instanceof Error error ? error : new ExceptionInInitializerError(e);
    }
    while (ready.size() <= classId) {
      ready.add(null);
    }
    ready.set(classId, own);
    own.succeeded.complete(true);
    return own.slots;
  }

  public static Object canonicalConstant(Object constant, int classId) {
    return ManagedClass.get(classId).canonical((Enum<?>) constant);
  }

  public static boolean isPerProcess(Field field) {
    return slot(field) != null;
  }

  public @Nullable Object read(Field field, @Nullable Object holder) {
    Shape.Slot slot = Objects.requireNonNull(slot(field));
    return slots(slot.classId())[index(slot, holder)];
  }

  public void write(Field field, @Nullable Object holder, @Nullable Object value) {
    Shape.Slot slot = Objects.requireNonNull(slot(field));
    slots(slot.classId())[index(slot, holder)] = value;
  }

  /** Empty if the field is not kept per process. */
  public Optional<VarHandle> handle(Class<?> type, String field) {
    Shape.Slot slot =
        type.getClassLoader() instanceof Shapes.Owner owner ? owner.shapes().slot(type.getName(), field, true) : null;
    return Optional.ofNullable(slot).map(own -> MethodHandles
        .insertCoordinates(MethodHandles.arrayElementVarHandle(Object[].class), 0, slots(own.classId()), own.index()));
  }

  private static Shape.@Nullable Slot slot(Field field) {
    Class<?> type = field.getDeclaringClass();
    boolean isStatic = Modifier.isStatic(field.getModifiers());
    return (isStatic || type.isEnum()) && type.getClassLoader() instanceof Shapes.Owner owner
        ? owner.shapes().slot(type.getName(), field.getName(), isStatic)
        : null;
  }

  private static int index(Shape.Slot slot, @Nullable Object holder) {
    return slot.index() + (slot.kind() == Shape.Kind.OF_CONSTANT && holder instanceof Enum<?> e ? ordinal(e) : 0);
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
