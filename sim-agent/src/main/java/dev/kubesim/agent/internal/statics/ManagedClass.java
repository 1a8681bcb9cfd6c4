package dev.kubesim.agent.internal.statics;

import dev.kubesim.runtime.SimulatorBug;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What all processes share of one application class. Rewritten code names it by its number. */
final class ManagedClass {
  private static final List<@Nullable ManagedClass> BY_ID = new ArrayList<>();
  /** Those of classes that died with the one process that knew them. */
  private static final Deque<Integer> FREE_IDS = new ArrayDeque<>();

  private final ClassLoader loader;
  private final String name;
  private final Shape shape;
  private final Map<Integer, Object> constants = new HashMap<>();
  private @Nullable Class<?> type;
  private @Nullable MethodHandle initialiser;

  private ManagedClass(ClassLoader loader, String name, Shape shape) {
    this.loader = loader;
    this.name = name;
    this.shape = shape;
  }

  static synchronized Shape register(ClassLoader loader, String name, boolean shortLived,
      IntFunction<Shape> shapeForId) {
    if (FREE_IDS.isEmpty() || !shortLived) {
      BY_ID.add(null);
      FREE_IDS.push(BY_ID.size() - 1);
    }
    int id = FREE_IDS.pop();
    Shape shape = shapeForId.apply(id);
    BY_ID.set(id, new ManagedClass(loader, name, shape));
    return shape;
  }

  static synchronized ManagedClass get(int id) {
    return Objects.requireNonNull(BY_ID.get(id), "the application has been closed");
  }

  static synchronized void forget(int id, boolean shortLived) {
    BY_ID.set(id, null);
    if (shortLived) {
      FREE_IDS.push(id);
    }
  }

  Shape shape() {
    return shape;
  }

  Class<?> type() {
    if (type == null) {
      try {
        type = Class.forName(name, false, loader);
      } catch (ClassNotFoundException e) {
        throw new SimulatorBug("class " + name + " vanished from the class path", e);
      }
    }
    return type;
  }

  void runInitialiser() throws Throwable {
    if (shape.hasInitialiser()) {
      if (initialiser == null) {
        initialiser = MethodHandles.privateLookupIn(type(), MethodHandles.lookup()).findStatic(type(),
            Shape.INITIALISER, MethodType.methodType(void.class));
      }
      initialiser.invokeExact();
    }
  }

  Object canonical(Enum<?> constant) {
    return constants.computeIfAbsent(ProcessStatics.ordinal(constant), _ -> constant);
  }
}
