package dev.kubesim.samples.bucket;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The storage service, in memory. */
public final class FakeBuckets implements BucketApi {
  private final Map<String, String> labelsById = new LinkedHashMap<>();

  @Override
  public String create(String label) {
    String id = UUID.randomUUID().toString();
    labelsById.put(id, label);
    return id;
  }

  @Override
  public Optional<String> find(String label) {
    return labelsById.keySet().stream().filter(id -> label.equals(labelsById.get(id))).findFirst();
  }

  public List<String> labels() {
    return List.copyOf(labelsById.values());
  }
}
