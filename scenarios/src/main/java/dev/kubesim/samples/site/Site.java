package dev.kubesim.samples.site;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;

/** A web site, whose settings are published in a ConfigMap of the same name. */
@Group("example.com")
@Version("v1")
@Plural("sites")
public final class Site extends CustomResource<Site.Spec, Void> implements Namespaced {
  /** What the user wants. */
  public record Spec(String title) {}
}
