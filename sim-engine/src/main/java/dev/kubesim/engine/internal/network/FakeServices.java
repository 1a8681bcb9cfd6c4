package dev.kubesim.engine.internal.network;

import dev.kubesim.agent.Machine;
import dev.kubesim.agent.ProcessListener;
import dev.kubesim.agent.ProcessSpec;
import dev.kubesim.agent.SimProcess;
import dev.kubesim.engine.internal.process.Code;
import dev.kubesim.engine.internal.process.Errors;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's fakes. Each lives in a process of its own, which no fault strikes, and is called across the network. */
public final class FakeServices implements ProcessListener {
  private final World world;
  private final Network network;
  private final List<Service> services = new ArrayList<>();

  private static final class Service {
    final Code.FakeClass source;
    final CompletableFuture<Object> object = new CompletableFuture<>();
    final SimProcess process;

    Service(Code.FakeClass source, Function<Machine.Main, SimProcess> launcher) {
      this.source = source;
      this.process = launcher.apply(() -> object.complete(source.constructor().newInstance()));
    }
  }

  FakeServices(World world, Network network) {
    this.world = world;
    this.network = network;
  }

  /** Starts each fake, and runs until all have been constructed. */
  public void start(Code code) {
    for (Code.FakeClass fake : code.fakes()) {
      Service service = new Service(fake,
          main -> world.machine().launch(ProcessSpec.named(fake.name(), code.application()), this, main));
      services.add(service);
      while (!service.object.isDone() && !world.isOver()) {
        if (!world.machine().step(world.nanos() + Duration.ofMinutes(1).toNanos())) {
          world.conclude(new Outcome.Unknown("the constructor of the fake " + fake.name() + " never returned", ""));
        }
      }
    }
  }

  public <T> T implementation(Class<T> type) {
    return services.stream().map(service -> service.object.getNow(this)).filter(type::isInstance).map(type::cast)
        .findFirst().orElseThrow(() -> new IllegalArgumentException("the scenario has no fake " + type.getName()));
  }

  /** One process's clients, by interface. {@code caller} gives the calling thread's work and its line of code. */
  public Map<Class<?>, Object> clients(Link link, Supplier<Work> caller, Supplier<String> site) {
    Map<Class<?>, Object> clients = new HashMap<>();
    for (Service service : services) {
      Class<?> type = service.source.type();
      clients.put(type, Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[]{type}, (proxy, method, args) -> {
        if (method.getDeclaringClass() == Object.class) {
          return method.getName().equals("equals") ? proxy == args[0] : method.invoke(service.source.name());
        }
        return new Call(service, link, caller.get(), method, args == null ? new Object[0] : args, site.get()).make();
      }));
    }
    return clients;
  }

  private final class Call {
    private final Service service;
    private final Link link;
    private final Work work;
    private final Method method;
    private final Object[] args;
    private final List<String> shown;
    private final String site;
    private final CompletableFuture<Answer> answer = new CompletableFuture<>();

    private record Answer(@Nullable Object value, @Nullable Throwable error) {}

    Call(Service service, Link link, Work work, Method method, Object[] args, String site) {
      this.service = service;
      this.link = link;
      this.work = work;
      this.method = method;
      this.args = args;
      this.shown = Stream.of(args).map(String::valueOf).toList();
      this.site = site;
    }

    @Nullable
    Object make() throws Throwable {
      if (link.isUp()) {
        network.carry(link.arrivalNanos(), this::land);
      }
      Answer given = answer.get();
      if (given.error() != null) {
        throw given.error();
      }
      return given.value();
    }

    private void land() {
      if (link.isCutOff()) {
        return;
      }
      Interference.CallFate fate = link.isUp()
          ? network.interference().fateOfCall(link.actor(), service.source.name() + "." + method.getName())
          : Interference.CallFate.USUAL;
      switch (fate.outcome()) {
        case FAILS_BEFORE -> reply(failure(), fate.delay());
        case ANSWERED, FAILS_AFTER -> {
          Runnable done = network.occupy();
          service.process.post(() -> {
            Answer result = invoke();
            network.carry(world.nanos(), () -> served(result, fate));
            done.run();
          });
        }
        case VANISHES -> {
          // Its caller has died or been cut off.
        }
      }
    }

    private Answer invoke() {
      try {
        method.setAccessible(true);
        return new Answer(method.invoke(service.object.join(), args), null);
      } catch (ReflectiveOperationException e) {
        return new Answer(null, Objects.requireNonNullElse(e.getCause(), e));
      }
    }

    private void served(Answer result, Interference.CallFate fate) {
      world.trace().add(new Event.Called(work, service.source.name(), method.getName(), shown,
          result.error() == null ? "" : Errors.summary(result.error()), site));
      network.interference().beforeReply(link.actor());
      reply(fate.outcome() == Interference.CallOutcome.ANSWERED ? result : failure(), fate.delay());
    }

    private void reply(Answer given, Duration delay) {
      network.carry(link.arrivalNanos() + delay.toNanos(), () -> {
        if (link.isUp()) {
          link.causes().replied(work);
          answer.complete(given);
          network.interference().afterReply(link.actor());
        }
      });
    }

    /** The first exception that the method declares and that takes a message, or else an unchecked one. */
    private Answer failure() {
      String message = service.source.name() + " did not answer";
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

  @Override
  public void logged(String line) {
    world.log("fake", line);
  }

  @Override
  public void mainFailed(Throwable cause) {
    world.conclude(new Outcome.Unknown("a fake's constructor threw " + Errors.summary(cause), Errors.stack(cause)));
  }

  @Override
  public void exited(int status) {
    world.conclude(new Outcome.Unknown("a fake exited with status " + status, ""));
  }

  @Override
  public void unsupported(String what, String stack) {
    world.conclude(new Outcome.Unknown("a fake tried something that is not simulated: " + what, stack));
  }

  @Override
  public void spinning(String thread, String stack) {
    world.conclude(new Outcome.Unknown("a fake is spinning: it never blocks", stack));
  }
}
