package com.example;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

@Group("example.com")
@Version("v1")
public class Shop extends CustomResource<Shop.Spec, Void> implements Namespaced {
  /** The banner is null if the shop has none. */
  public record Spec(int replicas, String banner) {}
}
