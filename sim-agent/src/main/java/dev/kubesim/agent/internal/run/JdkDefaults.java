package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.runtime.SimulatorBug;
import java.lang.management.ManagementFactory;
import java.lang.management.PlatformManagedObject;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import org.jspecify.annotations.Nullable;

/** One process's own of the things that the JDK has one of, and lets a program change. */
final class JdkDefaults {
  private Locale locale = Locale.US;
  private @Nullable TimeZone zone;
  private @Nullable MBeanServer beanServer;

  Locale locale() {
    return locale;
  }

  void setLocale(Locale other) {
    locale = Objects.requireNonNull(other);
  }

  TimeZone timeZone() {
    return zone == null ? TimeZone.getTimeZone(ZoneOffset.UTC) : zone;
  }

  void setTimeZone(@Nullable TimeZone other) {
    zone = other == null ? null : (TimeZone) other.clone();
  }

  /** In a shared one, a process would find its names taken by the one before it. */
  MBeanServer beanServer() {
    if (beanServer == null) {
      // The first that a JVM makes does more than the rest, so none of it may count as the simulated thread's.
      Thread simulated = Hooks.running;
      Hooks.running = null;
      try {
        beanServer = newBeanServer();
      } catch (JMException e) {
        throw new SimulatorBug("cannot give a process its own MBean server", e);
      } finally {
        Hooks.running = simulated;
      }
    }
    return beanServer;
  }

  private static MBeanServer newBeanServer() throws JMException {
    MBeanServer server = MBeanServerFactory.newMBeanServer();
    for (PlatformManagedObject bean : List.of(ManagementFactory.getRuntimeMXBean(),
        ManagementFactory.getOperatingSystemMXBean(), ManagementFactory.getMemoryMXBean(),
        ManagementFactory.getThreadMXBean(), ManagementFactory.getClassLoadingMXBean())) {
      server.registerMBean(bean, bean.getObjectName());
    }
    return server;
  }
}
