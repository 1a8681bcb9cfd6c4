package dev.kubesim.agent.internal.statics;

import dev.kubesim.agent.internal.boot.StaticHooks;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Leads reflection, method handles and {@code Unsafe} to the slot of a field, in place of the field itself. */
public final class StaticHandles {
  private static final MethodHandle READ;
  private static final MethodHandle WRITE;

  static {
    try {
      READ = MethodHandles.lookup().findStatic(StaticHandles.class, "read",
          MethodType.methodType(Object.class, Shape.Slot.class, Object.class));
      WRITE = MethodHandles.lookup().findStatic(StaticHandles.class, "write",
          MethodType.methodType(void.class, Shape.Slot.class, Object.class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  private StaticHandles() {}

  /** It reaches the field of whichever process calls it, since the JDK keeps one for all. */
  public static MethodHandle accessor(MethodHandle real, Shape.@Nullable Slot slot) {
    if (slot == null) {
      return real;
    }
    MethodHandle own = (real.type().returnType() == void.class ? WRITE : READ).bindTo(slot);
    return (slot.kind() == Shape.Kind.OF_CONSTANT ? own : MethodHandles.insertArguments(own, 0, slot))
        .asType(real.type());
  }

  @SuppressWarnings("UnusedMethod") // Called through its handle, as is the next.
  private static @Nullable Object read(Shape.Slot slot, Object holder) {
    Object value = StaticHooks.read(index(slot, holder), slot.classId());
    return slot.isPrimitive() ? Array.get(value, 0) : value;
  }

  @SuppressWarnings("UnusedMethod")
  private static void write(Shape.Slot slot, Object holder, @Nullable Object value) {
    if (slot.isPrimitive()) {
      Array.set(StaticHooks.read(index(slot, holder), slot.classId()), 0, value);
    } else {
      StaticHooks.write(value, index(slot, holder), slot.classId());
    }
  }

  private static int index(Shape.Slot slot, Object holder) {
    return slot.index() + (holder instanceof Enum<?> constant ? ProcessStatics.ordinal(constant) : 0);
  }

  /** It reaches the field of the process that has these {@code slots}. */
  public static VarHandle handle(VarHandle real, Shape.Slot slot, @Nullable Object[] slots) {
    Object base = base(slot, slots);
    return MethodHandles.insertCoordinates(MethodHandles.arrayElementVarHandle(base.getClass()), 0, base,
        real.varType().isPrimitive() ? 0 : slot.index());
  }

  public static Object base(Shape.Slot slot, @Nullable Object[] slots) {
    return slot.isPrimitive() ? Objects.requireNonNull(slots[slot.index()]) : slots;
  }

  public static long offset(Shape.Slot slot, Class<?> type) {
    return slot.isPrimitive()
        ? Unsafe.getUnsafe().arrayBaseOffset(type.arrayType())
        : Unsafe.ARRAY_OBJECT_BASE_OFFSET + (long) slot.index() * Unsafe.ARRAY_OBJECT_INDEX_SCALE;
  }
}
