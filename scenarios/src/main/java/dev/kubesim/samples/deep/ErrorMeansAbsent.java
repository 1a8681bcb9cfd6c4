package dev.kubesim.samples.deep;

import dev.kubesim.samples.bucket.BucketApi;
import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * Notes that it is about to make a bucket, so that after a crash it can ask the service for that one. It takes an error
 * from the service to mean that there is none, and makes a second.
 */
public record ErrorMeansAbsent(Records records, BucketApi buckets, boolean fixed) {
  private static final String INTENT = "intent";
  private static final String BUCKET = "bucket";

  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    boolean fixed = Records.isFixed(args);
    Singleton.hello(records).serve(fixed, new ErrorMeansAbsent(records, BucketApi.connect(), fixed)::reconcile);
  }

  private void reconcile(Greeting greeting) {
    records.applyRoutine(greeting);
    if (records.get(BUCKET) != null) {
      if (fixed && records.get(INTENT) == null) {
        records.create(INTENT, Map.of(Records.VALUE, greeting.getMetadata().getName()));
      }
      return;
    }
    try {
      records.create(BUCKET, Map.of(Records.VALUE, provision(greeting.getMetadata().getName())));
    } catch (IOException e) {
      throw new KubernetesClientException("the storage service failed", e);
    }
  }

  private String provision(String label) throws IOException {
    if (records.get(INTENT) == null) {
      records.create(INTENT, Map.of(Records.VALUE, label));
      return buckets.create(label);
    }
    Optional<String> earlier = lookUp(label);
    return earlier.isPresent() ? earlier.get() : buckets.create(label);
  }

  private Optional<String> lookUp(String label) throws IOException {
    try {
      return buckets.find(label);
    } catch (IOException e) {
      if (fixed) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
