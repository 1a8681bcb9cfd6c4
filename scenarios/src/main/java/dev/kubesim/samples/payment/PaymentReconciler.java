package dev.kubesim.samples.payment;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.billing.Order;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.Serialization;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Charges each Order, and then records the charge on it. After a crash in between, it asks again. Unless it sends an
 * idempotency key, the customer then pays twice.
 */
// By generation alone, the SDK would take an Order that was made again while its watch was down for the old one.
@ControllerConfiguration(generationAwareEventProcessing = false)
public record PaymentReconciler(HttpClient http, boolean sendsKey) implements Reconciler<Order> {
  private static final URI CHARGES = URI.create("https://payments.example.test/v1/charges");
  private static final String CHARGE = "example.com/charge";

  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new PaymentReconciler(HttpClient.newHttpClient(), List.of(args).contains("fixed")));
  }

  @Override
  public UpdateControl<Order> reconcile(Order order, Context<Order> context) throws IOException, InterruptedException {
    Order latest = context.getClient().resource(order).get();
    if (latest == null || latest.getMetadata().getAnnotations().containsKey(CHARGE)) {
      return UpdateControl.noUpdate();
    }
    HttpRequest.Builder request = HttpRequest.newBuilder(CHARGES).timeout(Duration.ofSeconds(30))
        .POST(HttpRequest.BodyPublishers
            .ofString("order=" + order.getMetadata().getUid() + "&cents=" + order.getSpec().cents()));
    if (sendsKey) {
      request.header("Idempotency-Key", order.getMetadata().getUid());
    }
    HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() / 100 != 2) {
      throw new IOException("the provider answered " + response.statusCode());
    }
    context.getClient().resource(order).patch(PatchContext.of(PatchType.JSON_MERGE),
        Serialization.asJson(Map.of("metadata", Map.of("annotations", Map.of(CHARGE, response.body())))));
    return UpdateControl.noUpdate();
  }
}
