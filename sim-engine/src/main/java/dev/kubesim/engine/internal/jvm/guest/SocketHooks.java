package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.engine.internal.network.ApiServerNames;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.StandardWebSocketBuilder;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** What fabric8's own HTTP clients are patched to call, for an application that builds one by hand. */
public final class SocketHooks {
  private SocketHooks() {}

  public static void sending(Object client, @Nullable Object given) {
    Object sent = given instanceof StandardWebSocketBuilder builder ? builder.asHttpRequest() : given;
    if (sent instanceof HttpRequest request) {
      URI uri = request.uri();
      Fabric8Hooks.probe().filter(_ -> ApiServerNames.contains(String.valueOf(uri.getHost()))).ifPresent(probe -> probe
          .sending(request.method(), uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery())));
    }
  }
}
