package dev.kubesim.junit.internal;

import dev.kubesim.junit.SimTest;
import dev.kubesim.junit.Simulation;
import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Gives a {@link SimTest} its simulation, and fails one that never runs it. */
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
    return Simulation.named(parameter.getDeclaringExecutable().getName(), settings.seeds(), settings.seed());
  }

  @Override
  public void interceptTestMethod(Invocation<Void> invocation, ReflectiveInvocationContext<Method> call,
      ExtensionContext context) throws Throwable {
    invocation.proceed();
    if (call.getArguments().stream().noneMatch(argument -> argument instanceof Simulation sim && sim.wasUsed())) {
      throw new AssertionError("this test proved nothing: it must take a Simulation, and end with run()");
    }
  }
}
