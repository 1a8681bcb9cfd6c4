package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.engine.internal.jvm.Probe;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import java.lang.reflect.Constructor;
import java.util.Comparator;
import java.util.stream.Stream;

/** The main class for a scenario that names reconcilers: an operator with the SDK's default settings. */
public final class ReconcilerHost {
  private ReconcilerHost() {}

  public static void main(String[] classNames) throws ReflectiveOperationException {
    Probe probe = Fabric8Hooks.probe().orElseThrow();
    Operator operator = new Operator();
    for (String name : classNames) {
      Constructor<?> constructor = Stream
          .of(ReconcilerHost.class.getClassLoader().loadClass(name).getDeclaredConstructors())
          .filter(made -> Stream.of(made.getParameterTypes()).allMatch(probe::hasFake))
          .max(Comparator.<Constructor<?>>comparingInt(Constructor::getParameterCount).thenComparing(Object::toString))
          .orElseThrow();
      constructor.setAccessible(true);
      operator.register((Reconciler<?>) constructor
          .newInstance(Stream.of(constructor.getParameterTypes()).map(probe::fake).toArray()));
    }
    operator.start();
  }
}
