package dev.kubesim.junit.internal;

import dev.kubesim.junit.SimTest;
import dev.kubesim.junit.Simulation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Gives a {@link SimTest} its simulation, and fails one that does not run it as it stands at the end. */
public final class SimTestExtension implements ParameterResolver, InvocationInterceptor {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Simulation.class
        && parameter.getDeclaringExecutable().isAnnotationPresent(SimTest.class);
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Prerequisites.require(Runtime.version().feature());
    SimTest settings = parameter.getDeclaringExecutable().getAnnotation(SimTest.class);
    return RunRecord.watching(records(context),
        () -> Simulation.named(parameter.getDeclaringExecutable().getName(), settings.seeds(), settings.seed()));
  }

  @Override
  public void interceptTestMethod(Invocation<Void> invocation, ReflectiveInvocationContext<Method> call,
      ExtensionContext context) throws Throwable {
    List<RunRecord> simulations = records(context);
    RunRecord.watching(simulations, () -> {
      invocation.proceed();
      return simulations;
    });
    if (simulations.isEmpty()) {
      throw new AssertionError("this test proved nothing: it must take a Simulation, and end with run()");
    }
    simulations.forEach(RunRecord::requireProof);
  }

  private static List<RunRecord> records(ExtensionContext context) {
    return context.getStore(ExtensionContext.Namespace.create(SimTestExtension.class, context.getUniqueId()))
        .getOrComputeIfAbsent(Records.class, key -> new Records(new ArrayList<>()), Records.class).all();
  }

  private record Records(List<RunRecord> all) {}
}
