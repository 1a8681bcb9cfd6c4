package dev.kubesim.samples.webhook;

import dev.kubesim.samples.SdkOperator;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** Broken: its webhook adds the flag at every write, so applying a Deployment again gives it the flag twice. */
public final class AppendingWebhookOperator {
  private AppendingWebhookOperator() {}

  public static void main(String[] args) throws IOException, GeneralSecurityException, InterruptedException {
    WebhookServer.start((request, response) -> Tracing.turnOn(request.path("object"), response.put("allowed", true)));
    SdkOperator.run(new DeploymentReconciler());
  }
}
