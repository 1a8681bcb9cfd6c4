package dev.kubesim.samples.bucket;

import dev.kubesim.samples.ObjectMetadata;
import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.greeting.Greeting;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Makes one bucket for each Greeting, and keeps its id in the status. */
@ControllerConfiguration(
    maxReconciliationInterval = @MaxReconciliationInterval(interval = 30, timeUnit = TimeUnit.SECONDS))
public record BucketReconciler(BucketApi buckets, Version version) implements Reconciler<Greeting> {
  /** The twins. */
  public enum Version {
    /** Creates a bucket whenever the status has none, so a crash before the status is written makes a second. */
    BROKEN,
    /** Correct, but asks the service on every resync. */
    CHATTY,
    /** Asks the service only while the status has no bucket. */
    FIXED
  }

  public BucketReconciler(BucketApi buckets) {
    this(buckets, Version.FIXED);
  }

  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new BucketReconciler(BucketApi.connect(), Version.valueOf(args[0].toUpperCase(Locale.ROOT))));
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) throws IOException {
    Greeting.Status status = greeting.getStatus();
    String id =
        status == null || version == Version.CHATTY ? bucketOf(greeting.getMetadata().getName()) : status.message();
    Greeting patch = new Greeting();
    patch.setMetadata(ObjectMetadata.identityOf(greeting));
    patch.setStatus(new Greeting.Status(greeting.getMetadata().getGeneration(), id));
    return patch.getStatus().equals(status) ? UpdateControl.noUpdate() : UpdateControl.patchStatus(patch);
  }

  /** When a Greeting is deleted and made again, the SDK may reconcile the old and the new at once. */
  private synchronized String bucketOf(String label) throws IOException {
    Optional<String> existing = version == Version.BROKEN ? Optional.empty() : buckets.find(label);
    return existing.isPresent() ? existing.get() : buckets.create(label);
  }
}
