package dev.kubesim.samples.http;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.impl.KubernetesClientImpl;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.okhttp.OkHttpClientFactory;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/**
 * Has each ConfigMap labelled {@code relay} echoed by its own server and then by an outside API, and writes back what
 * came. Its arguments name the HTTP client and the server. It builds fabric8's client by hand, so that too goes
 * over sockets.
 */
public final class Relay {
  private Relay() {}

  public static void main(String[] args) throws Exception {
    HttpClient.Factory factory = switch (args[0]) {
      case "jdk" -> new JdkHttpClientFactory();
      case "okhttp" -> new OkHttpClientFactory();
      case "vertx" -> new VertxHttpClientFactory();
      default -> throw new IllegalArgumentException(args[0]);
    };
    Servers.start(args[1], 8080);
    Config config = Config.autoConfigure(null);
    HttpClient outside = factory.newBuilder().build();
    KubernetesClient client = new KubernetesClientImpl(factory.newBuilder(config).build(), config);
    SharedIndexInformer<ConfigMap> informer = client.configMaps().withLabel("relay").inform();
    while (true) {
      for (ConfigMap map : informer.getStore().list()) {
        try {
          relay(client, outside, map);
        } catch (Exception e) {
          System.err.println("will try again: " + e);
        }
      }
      Thread.sleep(2000);
    }
  }

  private static void relay(KubernetesClient client, HttpClient outside, ConfigMap map) throws Exception {
    String text = map.getData().get("text");
    if (!text.equals(map.getData().get("relayed"))) {
      String echo = get(outside, "https://echo.example.test/" + get(outside, "http://localhost:8080/" + text));
      client.resource(new ConfigMapBuilder(map).addToData("relayed", echo).build()).update();
    }
  }

  private static String get(HttpClient client, String url) throws Exception {
    HttpResponse<String> response =
        client.sendAsync(client.newHttpRequestBuilder().uri(url).build(), String.class).get(30, TimeUnit.SECONDS);
    if (!response.isSuccessful()) {
      throw new IOException(url + " answered " + response.code());
    }
    return response.body();
  }
}
