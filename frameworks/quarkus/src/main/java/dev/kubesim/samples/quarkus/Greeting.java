package dev.kubesim.samples.quarkus;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;

/** Someone to greet. */
@Group("example.com")
@Version("v1")
@Plural("greetings")
public class Greeting extends CustomResource<Greeting.Spec, Greeting.Status> implements Namespaced {
  /** What the user wants. */
  public record Spec(String who) {}

  /** The answer, and the generation of the spec that it answers. */
  public record Status(long observedGeneration, String message) {}
}
