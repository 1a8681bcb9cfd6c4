package dev.kubesim.agent.internal.statics;

import dev.kubesim.agent.internal.Libraries;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The shapes of one loader's classes, read from their bytes so that asking loads nothing. */
public final class Shapes {
  /** For loaders that a process made, which cannot be {@link Owner}s. */
  private static final Map<ClassLoader, Shapes> OF_PROCESSES = Collections.synchronizedMap(new IdentityHashMap<>());

  private final Map<String, Optional<Shape>> byName = new HashMap<>();
  private final ClassLoader loader;
  private final Libraries libraries;
  private final Function<String, Optional<byte[]>> classFiles;

  public Shapes(ClassLoader loader, Libraries libraries, Function<String, Optional<byte[]>> classFiles) {
    this.loader = loader;
    this.libraries = libraries;
    this.classFiles = classFiles;
    if (isShortLived()) {
      OF_PROCESSES.put(loader, this);
    }
  }

  /** Null if the loader's classes are not rewritten. */
  public static @Nullable Shapes of(@Nullable ClassLoader loader) {
    if (loader instanceof Owner owner) {
      return owner.shapes();
    }
    return loader == null || OF_PROCESSES.isEmpty() ? null : OF_PROCESSES.get(loader);
  }

  /** Where a field named through a class that has been loaded is kept, or null if it is an ordinary field. */
  public static Shape.@Nullable Slot slot(Class<?> owner, String field, boolean isStatic) {
    Shapes shapes = of(owner.getClassLoader());
    Shape shape = shapes == null ? null : shapes.find(owner.getName()).orElse(null);
    if (shape == null || shape.declares(field)) {
      return shape == null ? null : ofKind(shape.slot(field), isStatic);
    }
    for (Class<?> type : owner.getInterfaces()) {
      Shape.Slot inherited = slot(type, field, isStatic);
      if (inherited != null) {
        return inherited;
      }
    }
    return owner.getSuperclass() == null ? null : slot(owner.getSuperclass(), field, isStatic);
  }

  /** Whether a process made the loader. Which class a name means to it is known only once it has been asked. */
  public boolean isShortLived() {
    return !(loader instanceof Owner);
  }

  /** Whether the class keeps its real static fields. */
  public boolean isShared(String name) {
    return name.startsWith("java.") || libraries.keepsStatics(name);
  }

  /** Whether the class is neither shared nor a framework's. */
  public boolean isApplication(String name) {
    return !isShared(name) && !libraries.frameworks().test(name);
  }

  /** The shape of an application class that is being defined. */
  public synchronized Shape declare(String name, ClassModel model) {
    Shape shape = byName.getOrDefault(name, Optional.empty()).orElseGet(() -> register(name, model));
    byName.put(name, Optional.of(shape));
    return shape;
  }

  private Shape register(String name, ClassModel model) {
    return ManagedClass.register(loader, name, isShortLived(), id -> new Shape(id, model));
  }

  /** Where a field named through {@code owner} is kept, or null if it is an ordinary field. */
  public Shape.@Nullable Slot slot(String owner, String field, boolean isStatic) {
    return ofKind(declaring(owner, field).map(shape -> shape.slot(field)).orElse(null), isStatic);
  }

  private static Shape.@Nullable Slot ofKind(Shape.@Nullable Slot slot, boolean isStatic) {
    return slot != null && isStatic == (slot.kind() != Shape.Kind.OF_CONSTANT) ? slot : null;
  }

  private Optional<Shape> declaring(String owner, String field) {
    return find(owner).flatMap(shape -> shape.declares(field)
        ? Optional.of(shape)
        : shape.supertypes().stream().flatMap(type -> declaring(type, field).stream()).findFirst());
  }

  synchronized Optional<Shape> find(String name) {
    Optional<Shape> known = byName.get(name);
    if (known != null) {
      return known;
    }
    if (isShared(name)) {
      byName.put(name, Optional.empty());
      return Optional.empty();
    }
    Shapes parent = of(loader.getParent());
    known = parent == null ? Optional.empty() : parent.find(name);
    if (known.isEmpty()) {
      known = classFiles.apply(name).map(bytes -> register(name, ClassFile.of().parse(bytes)));
      byName.put(name, known);
    }
    return known;
  }

  /** Lets go of the loader's classes. */
  public synchronized void close() {
    byName.values().forEach(shape -> shape.ifPresent(known -> ManagedClass.forget(known.id(), isShortLived())));
    byName.clear();
    OF_PROCESSES.remove(loader);
  }

  /** A class loader whose classes have shapes. */
  public interface Owner {
    Shapes shapes();
  }
}
