package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.ProcessSpec;
import dev.kubesim.agent.internal.files.Layout;
import dev.kubesim.agent.internal.net.ProcessSockets;
import dev.kubesim.agent.internal.statics.ProcessStatics;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.SimulatorBug;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What a real process would have to itself because it is a JVM of its own. */
final class ProcessState {
  /** System properties that describe the JVM, which a process inherits. Those that configure a program it does not. */
  private static final List<String> INHERITED =
      List.of("java.", "jdk.", "sun.", "os.", "file.", "path.", "line.", "user.", "native.", "stdin.", "stdout.",
          "stderr.");
  private static final String PROPERTIES = "java/lang/System.props";
  private static final String COMMON_POOL = "java/util/concurrent/ForkJoinPool.common";

  private final ProcessSpec spec;
  private final Choices choices;
  private final Choices secureBytes;
  private final long orderSeed;
  private final Map<String, String> environment;
  private final ProcessStatics statics = new ProcessStatics();
  private final JdkDefaults defaults = new JdkDefaults();
  private final Map<String, Object> libraryStatics = new HashMap<>();
  private final IdentityHashMap<Object, Object> monitors = new IdentityHashMap<>();
  private final ByteArrayOutputStream unfinishedLine = new ByteArrayOutputStream();
  private final List<Object> retained = new ArrayList<>();
  private Thread.@Nullable UncaughtExceptionHandler defaultHandler;
  private int unnamedThreads;
  private boolean variesEnumHashes;

  ProcessState(ProcessSpec spec, Choices choices) {
    this.spec = spec;
    this.choices = choices;
    this.secureBytes = choices.stream("secure");
    this.orderSeed = choices.stream("order").nextLong();
    Map<String, String> variables = new TreeMap<>(spec.env());
    variables.putIfAbsent("HOSTNAME", spec.name());
    this.environment = Collections.unmodifiableMap(variables);
  }

  ClassLoader classLoader() {
    return spec.application().classLoader();
  }

  /** See {@link IterationOrder}. */
  long orderSeed() {
    return orderSeed;
  }

  boolean variesEnumHashes() {
    return variesEnumHashes;
  }

  void varyEnumHashes() {
    variesEnumHashes = true;
  }

  ProcessStatics statics() {
    return statics;
  }

  JdkDefaults defaults() {
    return defaults;
  }

  Map<String, String> environment() {
    return environment;
  }

  ByteArrayOutputStream unfinishedLine() {
    return unfinishedLine;
  }

  Thread.@Nullable UncaughtExceptionHandler defaultHandler() {
    return defaultHandler;
  }

  void setDefaultHandler(Thread.@Nullable UncaughtExceptionHandler handler) {
    defaultHandler = handler;
  }

  /** Null brings back those that the process started with. */
  void setProperties(@Nullable Properties properties) {
    libraryStatics.compute(PROPERTIES, (_, _) -> properties);
  }

  void retain(Object referent) {
    retained.add(referent);
  }

  String nextThreadName() {
    return "Thread-" + unnamedThreads++;
  }

  Object monitor(Object shared) {
    return monitors.computeIfAbsent(shared, _ -> new Object());
  }

  void fillRandomly(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) secureBytes.nextLong();
    }
  }

  /** This process's value for a static field of the JDK or a shared library. */
  Object own(@Nullable Object shared, String field) {
    String key = shared instanceof ForkJoinPool ? COMMON_POOL : field;
    Object own = libraryStatics.get(key);
    if (own == null) {
      own = create(shared, choices.stream(key).nextLong());
      libraryStatics.put(key, own);
    }
    return own;
  }

  private Object create(@Nullable Object shared, long seed) {
    return switch (shared) {
      case null -> new Random(seed); // Collections.shuffle makes its generator on first use.
      case Random _ -> new Random(seed);
      case AtomicLong _ -> new AtomicLong(seed | 1);
      case AtomicInteger _ -> new AtomicInteger(1);
      case Properties host -> properties(host);
      case ForkJoinPool _ -> ThreadInternals.newCommonPool();
      default -> newInstance(shared.getClass());
    };
  }

  private Properties properties(Properties host) {
    Properties own = new Properties();
    host.forEach((key, value) -> {
      if (key instanceof String name && INHERITED.stream().anyMatch(name::startsWith)) {
        own.put(name, value);
      }
    });
    own.putAll(Map.of("user.dir", Layout.WORKING, "user.home", Layout.HOME, "user.name", "root", "java.io.tmpdir",
        Layout.TEMPORARY));
    own.putAll(ProcessSockets.PROPERTIES);
    own.put("java.class.path",
        String.join(File.pathSeparator, spec.application().classpath().stream().map(Path::toString).toList()));
    own.remove("sun.java.command");
    own.putAll(spec.properties());
    return own;
  }

  private static Object newInstance(Class<?> type) {
    try {
      return type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new SimulatorBug("cannot give each process its own " + type.getName(), e);
    }
  }
}
