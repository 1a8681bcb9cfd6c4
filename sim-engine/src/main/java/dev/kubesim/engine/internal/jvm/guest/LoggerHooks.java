package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.agent.internal.SimProcess;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/**
 * Gives shared libraries their loggers. Such a library keeps a logger for good, while each process sets up its own
 * logging, with its own files and threads. So the logger passes each call to that of the calling process.
 */
public final class LoggerHooks {
  private LoggerHooks() {}

  public static Object logger(Object owner) {
    return Proxy.newProxyInstance(Logger.class.getClassLoader(), new Class<?>[]{Logger.class},
        new Forwarder(owner instanceof Class<?> type ? type.getName() : (String) owner));
  }

  private record Forwarder(String name) implements InvocationHandler {
    @Override
    @SuppressWarnings("deprecation") // The flag itself is meant: with it, a call need not look at who makes it.
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
      if (method.getDeclaringClass() == Object.class) {
        return method.getName().equals("equals")
            ? (Object) (arguments != null && arguments[0] == proxy)
            : method.invoke(name);
      }
      // What is logged only once in a JVM must not be what sets up one process's logging.
      boolean belongs = SimProcess.working().filter(SimProcess::isAlive).isPresent();
      if (!belongs && method.getReturnType().isPrimitive()) {
        return method.getReturnType() == boolean.class ? false : null;
      }
      if (!method.isAccessible()) {
        method.setAccessible(true);
      }
      try {
        return method.invoke(belongs ? LoggerFactory.getLogger(name) : NOPLogger.NOP_LOGGER, arguments);
      } catch (InvocationTargetException e) {
        throw e.getTargetException();
      }
    }
  }
}
