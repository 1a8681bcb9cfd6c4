package dev.kubesim.junit.internal;

import dev.kubesim.junit.SimExplore;
import dev.kubesim.junit.SimScenarios;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Makes the tests of a {@link SimScenarios} or a {@link SimExplore}, one for each file. */
public final class SimScenariosExtension implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    Method method = context.getRequiredTestMethod();
    return method.isAnnotationPresent(SimScenarios.class) || method.isAnnotationPresent(SimExplore.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
    Prerequisites.require(Runtime.version().feature());
    List<TestTemplateInvocationContext> tests = new ArrayList<>();
    SimScenarios running = context.getRequiredTestMethod().getAnnotation(SimScenarios.class);
    if (running != null) {
      for (Path file : Runner.files(running.value())) {
        tests.add(new OneFile(file, () -> Runner.file(file, running.seeds(), running.seed())));
      }
    }
    SimExplore exploring = context.getRequiredTestMethod().getAnnotation(SimExplore.class);
    if (exploring != null) {
      for (Path file : Runner.scenarioFiles(exploring.value())) {
        tests.add(new OneFile(file,
            () -> Runner.explore(file, exploring.seeds(), exploring.seed(), List.of(exploring.accept()))));
      }
    }
    return tests.stream();
  }

  private record OneFile(Path file, Runnable test) implements TestTemplateInvocationContext, InvocationInterceptor {
    @Override
    public String getDisplayName(int index) {
      return String.valueOf(file.getFileName());
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public void interceptTestTemplateMethod(Invocation<Void> invocation, ReflectiveInvocationContext<Method> call,
        ExtensionContext context) throws Throwable {
      test.run();
      invocation.proceed();
    }
  }
}
