package dev.kubesim.engine.internal.loader;

import com.sun.net.httpserver.HttpHandler;
import dev.kubesim.agent.internal.Application;
import dev.kubesim.engine.internal.network.ApiServerNames;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.HttpService;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One of a scenario's services, with its handler found and checked. */
public record ServiceClass(HttpService service, Application application,
    Constructor<? extends HttpHandler> constructor) {

  /** Looks on a service's own class path, or else in {@code usual}, whose class path is {@code entries}. */
  public static List<ServiceClass> findAll(List<HttpService> services, List<Path> entries,
      Supplier<Application> usual) {
    List<ServiceClass> found = new ArrayList<>();
    for (HttpService service : services) {
      if (ApiServerNames.contains(service.host())
          || found.stream().anyMatch(it -> it.service.host().equals(service.host()))) {
        throw new BadScenarioException(service.origin(),
            "the API server or another service already answers for " + service.host());
      }
      boolean hasOwn = !service.classpath().isEmpty();
      Application application =
          hasOwn ? Applications.of(service.classpath(), List.of(), service.origin()) : usual.get();
      found.add(new ServiceClass(service, application, Programs.find(service.origin(),
          hasOwn ? service.classpath() : entries, service.className(),
          () -> constructor(application, service.className()))));
    }
    return List.copyOf(found);
  }

  private static Constructor<? extends HttpHandler> constructor(Application application, String name)
      throws ReflectiveOperationException {
    Class<?> type = application.classLoader().loadClass(name);
    if (!HttpHandler.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())
        || Stream.of(type.getDeclaredConstructors()).noneMatch(made -> made.getParameterCount() == 0)) {
      throw new NoSuchMethodException(
          name + " must implement " + HttpHandler.class.getName() + " and have a constructor without arguments");
    }
    Constructor<? extends HttpHandler> constructor = type.asSubclass(HttpHandler.class).getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor;
  }
}
