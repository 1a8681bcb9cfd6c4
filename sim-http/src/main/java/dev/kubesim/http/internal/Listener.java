package dev.kubesim.http.internal;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

/** Jetty, set up on a loopback port. */
public final class Listener implements AutoCloseable {
  static final String HOST = "127.0.0.1";

  private final Server jetty;
  private final URI address;

  private Listener(Server jetty, URI address) {
    this.jetty = jetty;
    this.address = address;
  }

  public static Listener open(int port, ServerCredentials credentials, Gateway gateway) throws IOException {
    // Each thread may hold one body of 3 MiB, so their number bounds the heap that requests can take.
    QueuedThreadPool threads = new QueuedThreadPool(16, 2);
    threads.setName("kubesim-http");
    threads.setDaemon(true);
    Server jetty = new Server(threads);
    SslContextFactory.Server tls = new SslContextFactory.Server();
    tls.setKeyStore(credentials.keys());
    tls.setKeyStorePassword(ServerCredentials.NO_PASSWORD);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(64 * 1024);
    http.setMaxResponseHeaderSize(64 * 1024);
    // Paths name objects, not files, and the API server decodes them itself.
    http.setUriCompliance(UriCompliance.LEGACY);
    http.addCustomizer(new SecureRequestCustomizer(false));
    ServerConnector connector =
        new ServerConnector(jetty, 0, 1, new SslConnectionFactory(tls, "HTTP/1.1"), new HttpConnectionFactory(http));
    connector.setHost(HOST);
    connector.setPort(port);
    connector.setAcceptQueueSize(1024);
    connector.setIdleTimeout(Duration.ofSeconds(90).toMillis());
    jetty.addConnector(connector);
    ServerWebSocketContainer sockets = ServerWebSocketContainer.ensure(jetty);
    sockets.setIdleTimeout(Duration.ZERO);
    jetty.setHandler(new ApiHandler(credentials.token(), gateway, sockets));
    try {
      jetty.start();
    } catch (Exception e) {
      LifeCycle.stop(jetty);
      throw new IOException(
          "cannot listen on " + HOST + ":" + port + ": " + Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
    }
    return new Listener(jetty, URI.create("https://" + HOST + ":" + connector.getLocalPort()));
  }

  public URI address() {
    return address;
  }

  @Override
  public void close() {
    LifeCycle.stop(jetty);
  }
}
