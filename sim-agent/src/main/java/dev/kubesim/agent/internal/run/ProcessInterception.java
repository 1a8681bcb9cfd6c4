package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.ProcessHooks;
import dev.kubesim.agent.internal.boot.TimeHooks;
import java.io.IOException;
import java.lang.ref.PhantomReference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Locale;
import java.util.Map;
import javax.management.MBeanServer;
import org.jspecify.annotations.Nullable;

/** Answers {@link ProcessHooks} from the running thread's process. */
public final class ProcessInterception extends ProcessHooks {
  @Override
  public Locale locale() {
    return RunningProcess.current().state().defaults().locale();
  }

  @Override
  public void setLocale(Locale locale) {
    RunningProcess.current().state().defaults().setLocale(locale);
  }

  @Override
  public String runtimeName() {
    return "1@" + RunningProcess.current().name();
  }

  @Override
  public long startMillis() {
    return RunningProcess.current().started().toEpochMilli();
  }

  @Override
  public long uptimeMillis() {
    return TimeHooks.currentTimeMillis() - startMillis();
  }

  @Override
  public MBeanServer beanServer() {
    return RunningProcess.current().state().defaults().beanServer();
  }

  @Override
  public Map<String, String> environment() {
    return RunningProcess.current().state().environment();
  }

  @Override
  public ClassLoader classLoader() {
    return RunningProcess.current().state().classLoader();
  }

  /** Those that only the JDK sees may clear: they close dropped files and free native memory. */
  @Override
  public void retain(Object reference, @Nullable Object referent) {
    Class<?> type = reference.getClass();
    if (referent != null && (type.getClassLoader() != null || type == WeakReference.class
        || type == SoftReference.class || type == PhantomReference.class || reference instanceof Map.Entry)) {
      RunningProcess.current().state().retain(referent);
    }
  }

  @Override
  public Process startProgram(String[] command) throws IOException {
    if (Hooks.insideProcess() && RunningProcess.current().isAlive()) {
      RunningProcess.current().listener().lackedProgram(command[0]);
    }
    throw new IOException("Exec failed, error: 2 (No such file or directory)");
  }

  @Override
  public void exit(int status) {
    RunningProcess.current().shutdown().exit(status);
  }

  @Override
  public void halt(int status) {
    RunningProcess.current().shutdown().halt(status);
  }

  @Override
  public void addShutdownHook(Thread hook) {
    RunningProcess.current().shutdown().addHook(hook);
  }

  @Override
  public boolean removeShutdownHook(Thread hook) {
    return RunningProcess.current().shutdown().removeHook(hook);
  }
}
