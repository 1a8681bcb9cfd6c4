package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.SettingHooks;
import dev.kubesim.agent.internal.process.ProcessContext;
import dev.kubesim.runtime.SimulatorBug;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Answers {@link SettingHooks} from the running thread's process. */
public final class SettingInterception extends SettingHooks {
  private static final String LOG_MANAGER = "java.util.logging.manager";

  private record Settings(Map<String, @Nullable Object> byField) {}

  private static Map<String, @Nullable Object> settings() {
    return ProcessContext.current().topic(Settings.class, _ -> new Settings(new HashMap<>())).byField();
  }

  @Override
  public @Nullable Object get(String field, @Nullable Object first) {
    return settings().getOrDefault(field, first);
  }

  @Override
  public void set(@Nullable Object value, String field) {
    settings().put(field, value);
  }

  @Override
  @SuppressWarnings("JdkObsolete") // It must have the type of the JDK's own.
  public Object ownCollection(Object shared, String field) {
    return settings().computeIfAbsent(field, _ -> switch (shared) {
      case Properties properties -> properties.clone();
      case Hashtable<?, ?> _ -> new Hashtable<>();
      case ConcurrentHashMap<?, ?> _ -> new ConcurrentHashMap<>();
      case CopyOnWriteArrayList<?> _ -> new CopyOnWriteArrayList<>();
      case ArrayList<?> _ -> new ArrayList<>();
      default -> throw new SimulatorBug("cannot give each process its own " + field);
    });
  }

  @Override
  public @Nullable Object ownLogManager() {
    Map<String, @Nullable Object> settings = settings();
    if (!settings.containsKey(LOG_MANAGER)) {
      settings.put(LOG_MANAGER, null);
      settings.put(LOG_MANAGER, newLogManager(System.getProperty(LOG_MANAGER)));
    }
    return settings.get(LOG_MANAGER);
  }

  private static Object newLogManager(@Nullable String className) {
    if (className != null) {
      try {
        return Class.forName(className, false, Thread.currentThread().getContextClassLoader()).getConstructor()
            .newInstance();
      } catch (ReflectiveOperationException e) {
        System.err.println("Could not load Logmanager \"" + className + "\": " + e);
      }
    }
    return make(LogManager.class);
  }

  @Override
  public Object ownGlobalLogger() {
    return settings().computeIfAbsent(Logger.GLOBAL_LOGGER_NAME, name -> make(Logger.class, name));
  }

  private static Object make(Class<?> type, String... arguments) {
    try {
      Constructor<?> constructor =
          arguments.length == 0 ? type.getDeclaredConstructor() : type.getDeclaredConstructor(String.class);
      constructor.setAccessible(true);
      return constructor.newInstance((Object[]) arguments);
    } catch (ReflectiveOperationException e) {
      throw new SimulatorBug("cannot give each process its own " + type.getName(), e);
    }
  }

  @Override
  public void setProperties(@Nullable Properties properties) {
    RunningProcess.current().state().setProperties(properties);
  }
}
