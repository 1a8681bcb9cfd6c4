package dev.kubesim.agent.internal;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Reads one instance field. Under the quick JIT, reflection goes through a long chain of calls for each read. */
public final class FieldReader {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private final Field field;
  private final Class<?> owner;
  private final boolean isPrimitive;
  private final long offset;

  /** The field must have been made accessible. */
  public FieldReader(Field field) {
    if (Modifier.isStatic(field.getModifiers())) {
      throw new IllegalArgumentException(field + " is static");
    }
    this.field = field;
    this.owner = field.getDeclaringClass();
    this.isPrimitive = field.getType().isPrimitive();
    this.offset = UNSAFE.objectFieldOffset(field);
  }

  public String name() {
    return field.getName();
  }

  public @Nullable Object read(Object holder) {
    if (!isPrimitive && owner.isInstance(holder)) {
      return UNSAFE.getReference(holder, offset);
    }
    try {
      return field.get(holder);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(field + " is not accessible", e);
    }
  }
}
