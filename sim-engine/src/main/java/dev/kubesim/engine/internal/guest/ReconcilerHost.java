package dev.kubesim.engine.internal.guest;

import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import java.lang.reflect.Constructor;

/** The main class for a scenario that names reconcilers: an operator with the SDK's default settings. */
public final class ReconcilerHost {
  private ReconcilerHost() {}

  public static void main(String[] classNames) throws ReflectiveOperationException {
    Operator operator = new Operator();
    for (String name : classNames) {
      Constructor<?> constructor = ReconcilerHost.class.getClassLoader().loadClass(name).getDeclaredConstructor();
      constructor.setAccessible(true);
      operator.register((Reconciler<?>) constructor.newInstance());
    }
    operator.start();
  }
}
