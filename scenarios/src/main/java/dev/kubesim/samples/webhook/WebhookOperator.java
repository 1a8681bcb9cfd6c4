package dev.kubesim.samples.webhook;

import dev.kubesim.samples.SdkOperator;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** Its webhook leaves alone a Deployment that has the flag. */
public final class WebhookOperator {
  private WebhookOperator() {}

  public static void main(String[] args) throws IOException, GeneralSecurityException, InterruptedException {
    WebhookServer.start((request, response) -> {
      response.put("allowed", true);
      if (!Tracing.isOn(request.path("object"))) {
        Tracing.turnOn(request.path("object"), response);
      }
    });
    SdkOperator.run(new DeploymentReconciler());
  }
}
