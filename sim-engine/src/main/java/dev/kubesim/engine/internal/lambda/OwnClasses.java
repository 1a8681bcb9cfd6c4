package dev.kubesim.engine.internal.lambda;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The user's own classes: those in folders, and those in the test's jar. Names have slashes, as in a class file. */
public final class OwnClasses {
  private static final Pattern KUBESIM =
      Pattern.compile("dev/kubesim/(runtime|agent|apiserver|controllers|fabric8|engine|reports)/.*");

  private final ClassLoader loader;
  private final String home;
  private final Map<String, Optional<ClassModel>> models = new HashMap<>();

  public OwnClasses(Class<?> test) {
    loader = test.getClassLoader();
    String file = nameOf(test) + ".class";
    home = String.valueOf(loader.getResource(file)).replace(file, "");
  }

  static String nameOf(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  ClassLoader loader() {
    return loader;
  }

  Optional<ClassModel> model(String name) {
    return models.computeIfAbsent(name, _ -> bytes(name).map(ClassFile.of()::parse));
  }

  /** A class and then its superclasses, for as long as they are the user's. */
  List<ClassModel> lineage(String name) {
    List<ClassModel> lineage = new ArrayList<>();
    for (Optional<ClassModel> next = model(name); next.isPresent();) {
      lineage.add(next.get());
      next = next.get().superclass().map(ClassEntry::asInternalName).flatMap(this::model);
    }
    return lineage;
  }

  /** The class itself, or the library's class that it extends. */
  String libraryBehind(String name) {
    List<ClassModel> lineage = lineage(name);
    return lineage.isEmpty() ? name : lineage.getLast().superclass().orElseThrow().asInternalName();
  }

  static List<Instruction> code(MethodModel method) {
    return method.code().stream().flatMap(code -> code.elementStream()).filter(Instruction.class::isInstance)
        .map(Instruction.class::cast).toList();
  }

  /** Loads the user's classes anew, so that their static fields are as a worker would find them. */
  ClassLoader fresh() {
    return new ClassLoader(loader) {
      @Override
      protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
          return loaded;
        }
        Optional<byte[]> own = bytes(name.replace('.', '/'));
        return own.isEmpty() ? super.loadClass(name, resolve) : defineClass(name, own.get(), 0, own.get().length);
      }
    };
  }

  private Optional<byte[]> bytes(String name) {
    URL url = KUBESIM.matcher(name).matches() ? null : loader.getResource(name + ".class");
    if (url == null || !(url.getProtocol().equals("file") || url.toString().startsWith(home))) {
      return Optional.empty();
    }
    try (InputStream in = url.openStream()) {
      return Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
