package dev.kubesim.agent.internal.load;

import dev.kubesim.agent.internal.Libraries;
import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.LoaderHooks;
import dev.kubesim.agent.internal.boot.RandomHooks;
import dev.kubesim.agent.internal.process.ProcessContext;
import dev.kubesim.agent.internal.process.Unsimulated;
import dev.kubesim.agent.internal.rewrite.ClassRewriter;
import dev.kubesim.agent.internal.statics.Shapes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.URLClassLoader;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers {@link LoaderHooks}. A loader that a process makes dies with it, so its classes are rewritten each time. */
public final class LoaderInterception extends LoaderHooks {
  private static final String HOOKS = Hooks.class.getPackageName();

  private final MethodHandle defineClass = MethodHandles.privateLookupIn(ClassLoader.class, MethodHandles.lookup())
      .findVirtual(ClassLoader.class, "defineClass", MethodType.methodType(Class.class, String.class, byte[].class,
          int.class, int.class, ProtectionDomain.class));

  /** What is on its way back to the JDK, to be defined as it is. */
  private byte @Nullable [] rewritten;

  public LoaderInterception() throws ReflectiveOperationException {}

  @Override
  public @Nullable Class<?> define(@Nullable ClassLoader loader, byte[] bytes, int offset, int length,
      @Nullable ProtectionDomain domain) throws Throwable {
    if (bytes == rewritten || loader == null || isTheJvms(loader)) {
      rewritten = null;
      return null;
    }
    byte[] given = Arrays.copyOfRange(bytes, offset, offset + length);
    String name = nameIn(given);
    if (name == null) {
      return null;
    }
    if (loader instanceof ApplicationLoader application) {
      return application.generated().define(name, given, domain);
    }
    Adopted adopted = adopt(loader);
    adopted.hasLibraries |= libraries().shared().test(name);
    return defineAsItIs(loader, name, adopted.rewriter.rewrite(name, given), domain);
  }

  /** Null if the bytes are no class, which the JDK will say in its own way. */
  private static @Nullable String nameIn(byte[] bytes) {
    try {
      return Unsimulated.call(() -> ClassFile.of().parse(bytes).thisClass().asInternalName().replace('/', '.'));
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private static boolean isTheJvms(ClassLoader loader) {
    return loader == ApplicationLoader.HOST
        || (loader.getClass().getModule().isNamed() && !(loader instanceof URLClassLoader));
  }

  private Class<?> defineAsItIs(ClassLoader loader, String name, byte[] bytes, @Nullable ProtectionDomain domain)
      throws Throwable {
    rewritten = bytes;
    Class<?> type = (Class<?>) defineClass.invokeExact(loader, name, bytes, 0, bytes.length, domain);
    RandomHooks.identify(type);
    return type;
  }

  @Override
  public @Nullable Class<?> defineBeside(MethodHandles.Lookup lookup, byte[] bytes) throws Throwable {
    Class<?> neighbour = lookup.lookupClass();
    return define(neighbour.getClassLoader(), bytes, 0, bytes.length, neighbour.getProtectionDomain());
  }

  @Override
  public byte[] rewriteHidden(MethodHandles.Lookup lookup, byte[] bytes) {
    ClassLoader loader = lookup.lookupClass().getClassLoader();
    if (loader instanceof ApplicationLoader application) {
      return Unsimulated.call(() -> application.rewriter().rewriteHidden(bytes));
    }
    return Shapes.of(loader) == null ? bytes : adopt(loader).rewriter.rewriteHidden(bytes);
  }

  @Override
  public @Nullable Class<?> supply(Object receiver, @Nullable String name) throws Throwable {
    if (name == null || receiver instanceof ApplicationLoader || !(receiver instanceof ClassLoader loader)
        || Shapes.of(loader) == null) {
      return null;
    }
    if (name.startsWith(HOOKS) || libraries().inherited().test(name)) {
      return ApplicationLoader.HOST.loadClass(name);
    }
    // A lent class must link against the copy of a library that calls it.
    Adopted adopted = adopt(loader);
    if (!libraries().lent().test(name) || !adopted.hasLibraries) {
      return null;
    }
    if (!adopted.lent.containsKey(name)) {
      adopted.lent.put(name,
          defineAsItIs(loader, name, Unsimulated.call(() -> ApplicationLoader.lentBytes(name)), null));
    }
    return adopted.lent.get(name);
  }

  @Override
  public Class<?> visible(Class<?> found) throws ClassNotFoundException {
    return found.getClassLoader() instanceof ApplicationLoader loader ? loader.generated().visible(found) : found;
  }

  private static Libraries libraries() {
    return ((ApplicationLoader) ProcessContext.current().spec().application().classLoader()).libraries();
  }

  private static Adopted adopt(ClassLoader loader) {
    return ProcessContext.current().topic(Loaders.class, _ -> new Loaders(new IdentityHashMap<>())).adopted()
        .computeIfAbsent(loader, Adopted::new);
  }

  private record Loaders(IdentityHashMap<ClassLoader, Adopted> adopted) {}

  /** A loader that the process has made. */
  private static final class Adopted {
    final ClassRewriter rewriter;
    final Map<String, Class<?>> lent = new HashMap<>();
    boolean hasLibraries;

    Adopted(ClassLoader loader) {
      Shapes shapes = new Shapes(loader, libraries(), name -> bytesOf(loader, name));
      rewriter = new ClassRewriter(shapes, libraries(), loader);
      ProcessContext.current().atDeath(shapes::close);
    }

    private static Optional<byte[]> bytesOf(ClassLoader loader, String name) {
      String resource = ClassFiles.resourceName(name);
      if (ClassLoader.getPlatformClassLoader().getResource(resource) != null) {
        return Optional.empty();
      }
      try (InputStream in = loader.getResourceAsStream(resource)) {
        return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
