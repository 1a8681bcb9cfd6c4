package dev.kubesim.samples.deep;

import dev.kubesim.samples.ObjectMetadata;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ConfigMaps that these operators keep. Every read goes to the API server. */
record Records(KubernetesClient client) {
  static final String VALUE = "value";

  static Records connect() {
    return new Records(new KubernetesClientBuilder().build());
  }

  static boolean isFixed(String[] args) {
    return List.of(args).contains("fixed");
  }

  static boolean isConflict(KubernetesClientException e) {
    return e.getCode() == HttpURLConnection.HTTP_CONFLICT;
  }

  /** The children that every reconcile applies first. */
  void applyRoutine(HasMetadata owner) {
    for (String part : List.of("settings", "dashboard", "alerts", "quota")) {
      apply(owner, part, "standard");
    }
  }

  void apply(HasMetadata owner, String name, String value) {
    client.resource(new ConfigMapBuilder().withNewMetadata().withName(name)
        .withOwnerReferences(ObjectMetadata.controlledBy(owner)).endMetadata().addToData(VALUE, value).build())
        .forceConflicts().serverSideApply();
  }

  @Nullable
  ConfigMap get(String name) {
    return client.configMaps().withName(name).get();
  }

  boolean holds(String name, String value) {
    ConfigMap found = get(name);
    return found != null && value.equals(found.getData().get(VALUE));
  }

  /** It has no owner, since it holds data that must outlive any. */
  void create(String name, Map<String, String> data) {
    client.resource(new ConfigMapBuilder().withNewMetadata().withName(name).endMetadata().withData(data).build())
        .create();
  }

  /** Fails with a conflict unless it is still as it was read. */
  void update(ConfigMap read, String value) {
    client.resource(withValue(read, value)).update();
  }

  static ConfigMap withValue(ConfigMap read, String value) {
    return read.edit().addToData(VALUE, value).build();
  }

  void delete(String name) {
    client.configMaps().withName(name).delete();
  }
}
