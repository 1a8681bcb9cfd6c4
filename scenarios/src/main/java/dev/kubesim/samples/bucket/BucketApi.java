package dev.kubesim.samples.bucket;

import java.io.IOException;
import java.util.Optional;
import java.util.ServiceLoader;

/** The storage service. It does not mind two buckets with one label. */
public interface BucketApi {
  /** Gives the new bucket's id. */
  String create(String label) throws IOException;

  Optional<String> find(String label) throws IOException;

  /** The client that a deployment has on its class path. A scenario replaces this method with a fake. */
  static BucketApi connect() {
    return ServiceLoader.load(BucketApi.class).findFirst().orElseThrow();
  }
}
