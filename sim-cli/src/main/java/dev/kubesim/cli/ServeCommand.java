package dev.kubesim.cli;

import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.http.internal.HttpCluster;
import dev.kubesim.reports.internal.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code kubesim serve}. */
@Command(name = "serve", sortOptions = false, footerHeading = "%nExample:%n",
    footer = {"  kubesim serve --kubeconfig sim.kubeconfig &", "  kubectl --kubeconfig sim.kubeconfig get nodes"},
    description = "Serve a cluster on a loopback port, until stopped. Its objects live in memory, and go when it does.")
final class ServeCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  CommandSpec spec;

  @Option(names = "--kubeconfig", paramLabel = "FILE", required = true,
      description = "Where to write a kubeconfig, once the server is ready.")
  Path kubeconfig = Path.of("");

  @Option(names = "--port", paramLabel = "N", description = "Default: 0, which picks a free one.")
  int port;

  @Option(names = "--no-controllers", description = "The API server alone, with no nodes or built-in controllers.")
  boolean apiServerAlone;

  @Override
  public Integer call() throws InterruptedException {
    try {
      return untilStopped(spec.commandLine().getErr(), Instant.now(), options());
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()));
    }
  }

  static int untilStopped(PrintWriter err, Instant epoch, HttpCluster.Options options) throws InterruptedException {
    try (HttpCluster cluster = HttpCluster.start(options, epoch)) {
      err.println(Text.printable("Serving " + cluster.address() + " from memory: nothing is kept when it stops."
          + " The kubeconfig is " + options.kubeconfig()));
      new CountDownLatch(1).await();
      return ExitStatus.HELD.code();
    } catch (IOException e) {
      err.println("error: " + Text.printable(String.valueOf(e.getMessage())));
      return ExitStatus.BAD_INPUT.code();
    }
  }

  private HttpCluster.Options options() {
    HttpCluster.Options options = HttpCluster.Options.writing(kubeconfig).withPort(port);
    return apiServerAlone
        ? options
        : options.withSetup((scheduler, choices, server) -> ControlPlane.start(server,
            name -> new ControllerContext(scheduler, server, choices.stream(name)), Set.of()));
  }
}
