package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.engine.internal.process.Models;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.ByteArrayInputStream;

/** Has a mapper of its own, so that a check warms nothing that a controller uses. */
public final class Fabric8Models implements Models {
  private final KubernetesSerialization serialization = new KubernetesSerialization();

  @Override
  public String apiVersion(Class<?> model) {
    return HasMetadata.getApiVersion(model);
  }

  @Override
  public String kind(Class<?> model) {
    return HasMetadata.getKind(model);
  }

  @Override
  public <T> T read(byte[] json, Class<T> model) {
    return serialization.unmarshal(new ByteArrayInputStream(json), model);
  }
}
