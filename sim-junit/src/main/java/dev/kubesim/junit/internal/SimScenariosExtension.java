package dev.kubesim.junit.internal;

import dev.kubesim.junit.SimScenarios;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Makes the tests of a {@link SimScenarios}. */
public final class SimScenariosExtension implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return context.getRequiredTestMethod().isAnnotationPresent(SimScenarios.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
    Prerequisites.require(Runtime.version().feature());
    SimScenarios settings = context.getRequiredTestMethod().getAnnotation(SimScenarios.class);
    return Runner.files(settings.value()).stream().map(file -> new OneFile(file, settings));
  }

  private record OneFile(Path file,
      SimScenarios settings) implements TestTemplateInvocationContext, InvocationInterceptor {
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
      Runner.file(file, settings.seeds(), settings.seed());
      invocation.proceed();
    }
  }
}
