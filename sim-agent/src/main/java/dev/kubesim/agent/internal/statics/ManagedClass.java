package dev.kubesim.agent.internal.statics;

import dev.kubesim.runtime.SimulatorBug;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What all processes share of one application class. Rewritten code names it by its number. */
final class ManagedClass {
  private static final List<@Nullable ManagedClass> BY_ID = new ArrayList<>();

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

  static synchronized Shape register(ClassLoader loader, String name, IntFunction<Shape> shapeForId) {
    Shape shape = shapeForId.apply(BY_ID.size());
    BY_ID.add(new ManagedClass(loader, name, shape));
    return shape;
  }

  static synchronized ManagedClass get(int id) {
    return Objects.requireNonNull(BY_ID.get(id), "the application has been closed");
  }

  static synchronized void forget(int id) {
    BY_ID.set(id, null);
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
