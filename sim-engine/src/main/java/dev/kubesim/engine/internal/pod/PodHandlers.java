package dev.kubesim.engine.internal.pod;

import dev.kubesim.agent.internal.Machine;
import dev.kubesim.agent.internal.ProcessSpec;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.apiserver.ExecResult;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.loader.JvmCode;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.service.FakeListener;
import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.spi.ToolProvider;
import org.jspecify.annotations.Nullable;

/** The user's classes that stand for containers. They share one process, and each container has its own object. */
public final class PodHandlers {
  private final World world;
  private final Network network;
  private final Machine machine;
  private final JvmCode code;
  private final Map<List<String>, FutureTask<ToolProvider>> objects = new HashMap<>();
  private @Nullable SimProcess process;

  /** Which object is meant: that of the class {@code handler} for one container. */
  record Address(String handler, JsonObject pod, String container) {}

  PodHandlers(World world, Network network, Machine machine, JvmCode code) {
    this.world = world;
    this.network = network;
    this.machine = machine;
    this.code = code;
  }

  boolean hasLog(String handler) {
    return Supplier.class.isAssignableFrom(code.podHandler(handler).getDeclaringClass());
  }

  void exec(Address address, List<String> command, Consumer<ExecResult> done) {
    ask(address, tool -> {
      StringWriter out = new StringWriter();
      StringWriter err = new StringWriter();
      int status = tool.run(new PrintWriter(out), new PrintWriter(err), command.toArray(String[]::new));
      return new ExecResult(out.toString(), err.toString(), status);
    }, done);
  }

  void log(Address address, Consumer<String> done) {
    ask(address, tool -> String.valueOf(((Supplier<?>) tool).get()), done);
  }

  private <T> void ask(Address address, Function<ToolProvider, T> question, Consumer<T> done) {
    FutureTask<ToolProvider> object = objects.computeIfAbsent(
        List.of(address.handler(), Metadata.uid(address.pod()), address.container()),
        _ -> new FutureTask<>(maker(address)));
    Runnable finished = network.occupy();
    process().post(() -> {
      Runnable then;
      try {
        object.run();
        T answer = question.apply(object.get());
        then = () -> done.accept(answer);
      } catch (ExecutionException | InterruptedException | RuntimeException | AssertionError | LinkageError e) {
        then = () -> world.ending().conclude(new Outcome.Unknown(
            "the Pod handler " + address.handler() + " threw " + KnownLibraries.summary(e),
            Errors.stack(e)));
      }
      network.carry(world.nanos(), then);
      finished.run();
    });
  }

  private Callable<ToolProvider> maker(Address address) {
    Constructor<? extends ToolProvider> made = code.podHandler(address.handler());
    return () -> made.getParameterCount() == 0
        ? made.newInstance()
        : made.newInstance(Metadata.namespace(address.pod()), Metadata.name(address.pod()));
  }

  private SimProcess process() {
    if (process == null) {
      process = machine.launch(ProcessSpec.named("pods", code.application()),
          new FakeListener(world.ending(), world.logs(), "a Pod handler"), () -> {});
    }
    return process;
  }
}
