package dev.kubesim.agent.guests;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.net.Authenticator;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;

/** Programs that reach static fields, classes and the JDK's settings by roundabout ways. */
public final class Loaders {
  private static final String CONSTANT = String.valueOf("set");
  private static volatile long total = 40;
  private static int count;

  private Loaders() {}

  public static void main(String[] args) throws Throwable {
    System.out.println(switch (args[0]) {
      case "handles" -> handles();
      case "own-loader" -> ownLoaders();
      case "generates" -> generates(Integer.parseInt(args[1]));
      case "settings" -> settings();
      case "references" -> references();
      case "enums" -> Identity.POD.name + " " + (Identity.Known.ALL.getFirst() == Identity.POD);
      case "streams" -> streams();
      default -> throw new IllegalArgumentException(args[0]);
    });
  }

  /** Its constants hold state. */
  enum Tally {
    ONLY;

    long sum;
  }

  private static Object handles() throws Throwable {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    VarHandle handle = lookup.findStaticVarHandle(Loaders.class, "total", long.class);
    long before = (long) handle.getAndAdd(2L);
    Field field = Loaders.class.getDeclaredField("count");
    field.setInt(null, field.getInt(null) + 1);
    lookup.findStaticSetter(Loaders.class, "count", int.class).invokeExact(count + 10);
    Tally.ONLY.sum += 5;
    return List.of(before, total, count, lookup.findStaticGetter(Loaders.class, "CONSTANT", String.class).invoke(),
        Tally.class.getDeclaredField("sum").getLong(Tally.ONLY), CONSTANT);
  }

  /** Tells the time, and counts its calls in another class. */
  public static final class Plugin implements Supplier<String> {
    @Override
    public String get() {
      return ++Calls.made + " at " + System.currentTimeMillis() % 1_000_000;
    }
  }

  /** The state of {@link Plugin}. */
  public static final class Calls {
    public static int made = Integer.parseInt("10");

    private Calls() {}
  }

  private static Object ownLoaders() throws Exception {
    Thread.sleep(5);
    URL classes = Loaders.class.getProtectionDomain().getCodeSource().getLocation();
    List<Object> seen = new ArrayList<>();
    for (ClassLoader loader : List.of(new URLClassLoader(new URL[]{classes}, null), new ChildFirst(),
        Loaders.class.getClassLoader())) {
      Supplier<?> plugin = (Supplier<?>) loader.loadClass(Plugin.class.getName()).getConstructor().newInstance();
      plugin.get();
      seen.add(plugin.get());
    }
    return seen;
  }

  /** Asks its parent for nothing but the JDK. */
  private static final class ChildFirst extends ClassLoader {
    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
      if (name.startsWith("java.")) {
        return getParent().loadClass(name);
      }
      try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = in.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  /** Defines a class whose method adds {@code step} to a static field, and calls that twice. */
  private static Object generates(int step) throws Exception {
    String name = Loaders.class.getName() + "$Made";
    try {
      return "found " + Class.forName(name);
    } catch (ClassNotFoundException expected) {
      ClassDesc self = ClassDesc.of(name);
      Class<?> made = MethodHandles.lookup().defineClass(ClassFile.of().build(self,
          type -> type.withField("sum", ConstantDescs.CD_int, ClassFile.ACC_STATIC).withMethodBody("add",
              MethodTypeDesc.of(ConstantDescs.CD_int), ClassFile.ACC_STATIC | ClassFile.ACC_PUBLIC,
              code -> code.getstatic(self, "sum", ConstantDescs.CD_int).loadConstant(step).iadd().dup()
                  .putstatic(self, "sum", ConstantDescs.CD_int).ireturn())));
      made.getMethod("add").invoke(null);
      return made.getMethod("add").invoke(null) + " " + (Class.forName(name) == made);
    }
  }

  private static Object references() throws InterruptedException {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    WeakReference<Object> weak = new WeakReference<>(new Object(), queue);
    System.gc();
    return (queue.remove(1000) == null) + " " + (weak.get() != null);
  }

  /** Its constants read the environment, and sign in elsewhere. */
  enum Identity {
    POD("HOSTNAME");

    final String name;

    Identity(String variable) {
      name = System.getenv(variable);
      Known.ALL.add(this);
    }

    private static final class Known {
      static final List<Identity> ALL = new ArrayList<>();
    }
  }

  private static Object streams() throws InterruptedException {
    PrintStream original = System.out;
    ByteArrayOutputStream caught = new ByteArrayOutputStream();
    System.setOut(new PrintStream(caught, true, StandardCharsets.UTF_8));
    Thread.sleep(1);
    System.out.print(System.getenv("HOSTNAME"));
    System.setOut(original);
    return "caught " + caught.toString(StandardCharsets.UTF_8);
  }

  /** A manager that a process may name. */
  public static final class OwnManager extends LogManager {}

  private static Object settings() {
    System.setProperty("java.util.logging.manager", OwnManager.class.getName());
    List<Object> before = List.of(Authenticator.getDefault() == null, Security.getProvider("mine") == null,
        String.valueOf(Security.getProperty("mine")), Logger.getLogger("").getLevel(), System.console() == null,
        LogManager.getLogManager().getClass().getSimpleName(), Logger.getGlobal().getParent() == Logger.getLogger(""));
    URL.setURLStreamHandlerFactory(_ -> null);
    Authenticator.setDefault(new Authenticator() {});
    Security.addProvider(new Provider("mine", "1", "") {});
    Security.setProperty("mine", "yes");
    Logger.getLogger("").setLevel(Level.OFF);
    System.setProperties(new Properties());
    return before + " " + (Authenticator.getDefault() != null) + " " + Security.getProvider("mine") + " "
        + System.getProperty("user.name");
  }
}
