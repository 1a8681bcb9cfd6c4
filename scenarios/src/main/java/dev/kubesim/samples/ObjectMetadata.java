package dev.kubesim.samples;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;

/** Metadata that several samples write. */
public final class ObjectMetadata {
  private ObjectMetadata() {}

  /** Marks a child as managed by {@code owner}, and has it deleted with its owner. */
  public static OwnerReference controlledBy(HasMetadata owner) {
    return new OwnerReferenceBuilder().withApiVersion(owner.getApiVersion()).withKind(owner.getKind())
        .withName(owner.getMetadata().getName()).withUid(owner.getMetadata().getUid()).withController(true).build();
  }

  /** Names an object for a server-side apply. With no resourceVersion, a stale cache cannot make that conflict. */
  public static ObjectMeta identityOf(HasMetadata object) {
    return new ObjectMetaBuilder().withNamespace(object.getMetadata().getNamespace())
        .withName(object.getMetadata().getName()).build();
  }
}
