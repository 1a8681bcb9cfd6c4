package dev.kubesim.fabric8;

import dev.kubesim.apiserver.Connection;
import dev.kubesim.fabric8.internal.TransportBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.Version;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import java.util.concurrent.TimeUnit;

/**
 * Sends every request to one {@link Connection}, whatever server the client was configured for. The connection must
 * answer each request's receiver one call at a time, on threads that may block.
 */
public final class Transport implements HttpClient.Factory {
  private final Connection connection;

  public Transport(Connection connection) {
    this.connection = connection;
  }

  @Override
  public HttpClient.Builder newBuilder() {
    return new TransportBuilder(this, connection);
  }

  /** Leaves out proxies and TLS, which have no meaning here; loading a trust store takes longer than a whole run. */
  @Override
  public HttpClient.Builder newBuilder(Config config) {
    HttpClient.Builder builder = newBuilder();
    builder.tag(config.getRequestConfig());
    try {
      builder.connectTimeout(config.getConnectionTimeout(), TimeUnit.MILLISECONDS);
    } catch (NoSuchMethodError e) {
      // This is the first call that the older releases of fabric8 6 cannot link.
      throw new IllegalStateException("kubesim needs fabric8 7.3.1 or newer, and this is " + Version.clientVersion(),
          e);
    }
    HttpClientUtils.createApplicableInterceptors(config, this).forEach(builder::addOrReplaceInterceptor);
    return builder;
  }
}
