package dev.kubesim.http.internal;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.Scheduler;
import dev.kubesim.runtime.WallPacedLoop;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** A running cluster, served over TLS to whoever holds the token in its kubeconfig. */
public final class HttpCluster implements AutoCloseable {
  private final WallPacedLoop loop;
  private final Listener listener;

  /** Starts whatever is to run beside the server, such as the built-in controllers. It is called on the loop. */
  @FunctionalInterface
  public interface Setup {
    void start(Scheduler scheduler, Choices choices, ApiServer server);
  }

  /**
   * How to serve.
   *
   * @param port 0 picks a free one
   */
  public record Options(Path kubeconfig, int port, Setup setup) {
    public Options {
      if (port < 0 || port > 65_535) {
        throw new IllegalArgumentException("the port must be between 0 and 65535, not " + port);
      }
    }

    /** A free port, and the API server alone. */
    public static Options writing(Path kubeconfig) {
      return new Options(kubeconfig, 0, (scheduler, choices, server) -> {});
    }

    public Options withPort(int newPort) {
      return new Options(kubeconfig, newPort, setup);
    }

    public Options withSetup(Setup newSetup) {
      return new Options(kubeconfig, port, newSetup);
    }
  }

  private HttpCluster(WallPacedLoop loop, Listener listener) {
    this.loop = loop;
    this.listener = listener;
  }

  /**
   * Returns once the cluster is ready. The kubeconfig appears only then, whole, and readable by its owner alone.
   *
   * @throws IOException if the port is taken, or the kubeconfig cannot be written or would replace someone else's
   */
  public static HttpCluster start(Options options) throws IOException {
    return start(options, Instant.now());
  }

  /** As {@link #start(Options)}, for a cluster whose clock starts at {@code epoch}. */
  public static HttpCluster start(Options options, Instant epoch) throws IOException {
    Kubeconfig.checkReplaceable(options.kubeconfig());
    WallPacedLoop loop = WallPacedLoop.start("kubesim-cluster", epoch);
    Listener listener = null;
    try {
      SecureRandom random = new SecureRandom();
      CompletableFuture<ApiServer> server = CompletableFuture.supplyAsync(() -> {
        Choices choices = Choices.of(random.nextLong());
        ApiServer created = ApiServer.create(loop.scheduler(), choices.stream("server"));
        options.setup().start(loop.scheduler(), choices.stream("setup"), created);
        return created;
      }, loop);
      ServerCredentials credentials = ServerCredentials.generate(random);
      listener = Listener.open(options.port(), credentials, new Gateway(loop, server.join()));
      Kubeconfig.write(options.kubeconfig(), listener.address(), credentials);
      CelWarmUp.startInBackground();
      return new HttpCluster(loop, listener);
    } catch (IOException | RuntimeException e) {
      if (listener != null) {
        listener.close();
      }
      loop.close();
      throw e;
    }
  }

  public URI address() {
    return listener.address();
  }

  /** Stops serving and forgets every object. The kubeconfig stays, and is of no more use. */
  @Override
  public void close() {
    listener.close();
    loop.close();
  }
}
