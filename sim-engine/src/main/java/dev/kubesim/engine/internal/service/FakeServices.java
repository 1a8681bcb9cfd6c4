package dev.kubesim.engine.internal.service;

import dev.kubesim.agent.internal.Machine;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.loader.JvmCode;
import dev.kubesim.engine.internal.loader.ServiceClass;
import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.HttpService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's fakes and services. Each lives in a process of its own, and is called across the network. */
public final class FakeServices {
  private final World world;
  private final Machine machine;
  private final List<Running<JvmCode.FakeClass>> fakes = new ArrayList<>();
  private final List<Running<HttpService>> services = new ArrayList<>();

  private record Running<T>(T source, FakeProcess process) {}

  public FakeServices(World world, Machine machine) {
    this.world = world;
    this.machine = machine;
  }

  /** Starts each, and runs until all have been constructed. */
  public void start(JvmCode code) {
    for (JvmCode.FakeClass fake : code.fakes()) {
      fakes.add(
          new Running<>(fake,
              new FakeProcess(world, machine, "fake", fake.name(), code.application(), fake.constructor())));
    }
    for (ServiceClass found : code.services()) {
      services.add(new Running<>(found.service(),
          new FakeProcess(world, machine, "service", found.service().host(), found.application(),
              found.constructor())));
    }
  }

  public <T> T implementation(Class<T> type) {
    return Stream.concat(fakes.stream(), services.stream()).flatMap(running -> running.process().object().stream())
        .filter(type::isInstance).map(type::cast).findFirst()
        .orElseThrow(() -> new IllegalArgumentException("the scenario has no fake " + type.getName()));
  }

  /** The service that answers for a host: the one that names it, or else the first whose wildcard covers it. */
  public Optional<FakeProcess> serviceAt(String host) {
    return services.stream().filter(running -> running.source().answers(host))
        .min(Comparator.comparing(running -> !running.source().host().equals(host))).map(Running::process);
  }

  /** One process's clients, by interface. {@code caller} gives the calling thread's work and its line of code. */
  public Map<Class<?>, Object> clients(Link link, Supplier<Work> caller, Supplier<String> site) {
    Map<Class<?>, Object> clients = new HashMap<>();
    for (Running<JvmCode.FakeClass> service : fakes) {
      Class<?> type = service.source().type();
      clients.put(type, Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[]{type}, (proxy, method, args) -> {
        if (method.getDeclaringClass() == Object.class) {
          return method.getName().equals("equals") ? proxy == args[0] : method.invoke(service.source().name());
        }
        return new Call(service, link, caller.get(), method, args == null ? new Object[0] : args, site.get()).make();
      }));
    }
    return clients;
  }

  private record Answer(@Nullable Object value, @Nullable Throwable error) {}

  private static final class Call extends RemoteCall<Answer> {
    private final Running<JvmCode.FakeClass> service;
    private final Work work;
    private final Method method;
    private final Object[] args;
    private final List<String> shown;
    private final String site;
    private final CompletableFuture<Answer> answer = new CompletableFuture<>();

    Call(Running<JvmCode.FakeClass> service, Link link, Work work, Method method, Object[] args, String site) {
      super(link, work, service.process(), service.source().name() + "." + method.getName());
      this.service = service;
      this.work = work;
      this.method = method;
      this.args = args;
      this.shown = Stream.of(args).map(String::valueOf).toList();
      this.site = site;
    }

    @Nullable
    Object make() throws Throwable {
      send();
      Answer given = answer.get();
      if (given.error() != null) {
        throw given.error();
      }
      return given.value();
    }

    @Override
    void invoke() {
      Answer result;
      try {
        method.setAccessible(true);
        result = new Answer(method.invoke(service.process().object().orElseThrow(), args), null);
      } catch (ReflectiveOperationException e) {
        result = new Answer(null, Objects.requireNonNullElse(e.getCause(), e));
      }
      served(new Event.Called(work, service.source().name(), method.getName(), shown,
          result.error() == null ? "" : KnownLibraries.summary(result.error()), site, Optional.empty()), result);
    }

    @Override
    void answer(Answer result) {
      answer.complete(result);
    }

    @Override
    void fail(boolean tookEffect) {
      answer.complete(failure());
    }

    /** The first exception that the method declares and that takes a message, or else an unchecked one. */
    private Answer failure() {
      String message = service.source().name() + " did not answer";
      for (Class<?> declared : method.getExceptionTypes()) {
        for (Constructor<?> made : declared == InterruptedException.class
            ? new Constructor<?>[0]
            : declared.getConstructors()) {
          if (List.of(made.getParameterTypes()).equals(List.of(String.class))) {
            try {
              return new Answer(null, (Throwable) made.newInstance(message));
            } catch (ReflectiveOperationException e) {
              return new Answer(null, e);
            }
          }
        }
      }
      return new Answer(null, new UncheckedIOException(new IOException(message)));
    }
  }
}
