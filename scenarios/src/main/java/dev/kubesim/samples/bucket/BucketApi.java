package dev.kubesim.samples.bucket;

import java.io.IOException;
import java.util.Optional;

/** The storage service. It does not mind two buckets with one label. */
public interface BucketApi {
  /** Gives the new bucket's id. */
  String create(String label) throws IOException;

  Optional<String> find(String label) throws IOException;

  /** A deployment would give the service's client here. A scenario replaces this method with a fake. */
  static BucketApi connect() {
    throw new IllegalStateException("this sample has no storage service to connect to");
  }
}
