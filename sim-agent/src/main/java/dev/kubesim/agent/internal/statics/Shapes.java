package dev.kubesim.agent.internal.statics;

import java.lang.classfile.ClassFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The shapes of one application's classes, read from their bytes so that asking loads nothing. */
public final class Shapes {
  private final Map<String, Optional<Shape>> byName = new HashMap<>();
  private final ClassLoader loader;
  private final Predicate<String> shared;
  private final Function<String, Optional<byte[]>> classFiles;

  public Shapes(ClassLoader loader, Predicate<String> shared, Function<String, Optional<byte[]>> classFiles) {
    this.loader = loader;
    this.shared = shared;
    this.classFiles = classFiles;
  }

  /** Whether the class keeps its real static fields. */
  public boolean isShared(String name) {
    return name.startsWith("java.") || shared.test(name);
  }

  /** The shape of an application class that is known to exist. */
  public Shape of(String name) {
    return find(name).orElseThrow();
  }

  /** Where a field named through {@code owner} is kept, or null if it is an ordinary field. */
  public Shape.@Nullable Slot slot(String owner, String field, boolean isStatic) {
    Shape.Slot slot = declaring(owner, field).map(shape -> shape.slot(field)).orElse(null);
    return slot != null && isStatic == (slot.kind() != Shape.Kind.OF_CONSTANT) ? slot : null;
  }

  private Optional<Shape> declaring(String owner, String field) {
    return find(owner).flatMap(shape -> shape.declares(field)
        ? Optional.of(shape)
        : shape.supertypes().stream().flatMap(type -> declaring(type, field).stream()).findFirst());
  }

  synchronized Optional<Shape> find(String name) {
    if (isShared(name)) {
      return Optional.empty();
    }
    return byName.computeIfAbsent(name, _ -> classFiles.apply(name)
        .map(bytes -> ManagedClass.register(loader, name, id -> new Shape(id, ClassFile.of().parse(bytes)))));
  }

  /** Lets go of the application's classes. */
  public synchronized void close() {
    byName.values().forEach(shape -> shape.ifPresent(known -> ManagedClass.forget(known.id())));
  }

  /** A class loader whose classes have shapes. */
  public interface Owner {
    Shapes shapes();
  }
}
