package dev.kubesim.samples.sequence;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;

/** Images to run in order. A change to the list stops what is running, and starts again from the first. */
@Group("example.com")
@Version("v1")
@Plural("sequentialjobs")
public final class SequentialJob extends CustomResource<SequentialJob.Spec, SequentialJob.Status>
    implements
      Namespaced {
  /** What the user wants. */
  public record Spec(List<String> images) {}

  /** How far the list of {@code observedGeneration} has got. */
  public record Status(long observedGeneration, int completed, List<Condition> conditions) {}
}
