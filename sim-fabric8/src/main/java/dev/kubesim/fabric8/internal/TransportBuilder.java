package dev.kubesim.fabric8.internal;

import dev.kubesim.apiserver.Connection;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.StandardHttpClientBuilder;
import java.util.concurrent.atomic.AtomicBoolean;

/** Builds clients. One that is derived from another is closed with it. */
public final class TransportBuilder
    extends
      StandardHttpClientBuilder<TransportClient, HttpClient.Factory, TransportBuilder> {
  private final Connection connection;

  public TransportBuilder(HttpClient.Factory factory, Connection connection) {
    super(factory);
    this.connection = connection;
  }

  @Override
  public TransportClient build() {
    return client == null
        ? new TransportClient(this, new AtomicBoolean(), new OpenExchanges(connection))
        : new TransportClient(this, client.getClosed(), client.exchanges());
  }

  @Override
  protected TransportBuilder newInstance(HttpClient.Factory factory) {
    return new TransportBuilder(factory, connection);
  }
}
