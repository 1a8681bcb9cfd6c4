package dev.kubesim.samples.official;

import io.kubernetes.client.common.KubernetesListObject;
import io.kubernetes.client.common.KubernetesObject;
import io.kubernetes.client.openapi.models.V1ListMeta;
import io.kubernetes.client.openapi.models.V1ObjectMeta;
import java.util.List;

/** A number of Pods of one image. Gson fills in the fields. */
public final class WebApp implements KubernetesObject {
  private String apiVersion;
  private String kind;
  private V1ObjectMeta metadata;
  private Spec spec;

  /** What is wanted. */
  public record Spec(int replicas, String image) {}

  @Override
  public String getApiVersion() {
    return apiVersion;
  }

  @Override
  public String getKind() {
    return kind;
  }

  @Override
  public V1ObjectMeta getMetadata() {
    return metadata;
  }

  public Spec getSpec() {
    return spec;
  }

  /** What a list request gives. */
  public static final class Page implements KubernetesListObject {
    private V1ListMeta metadata;
    private List<WebApp> items;

    @Override
    public String getApiVersion() {
      return "example.com/v1";
    }

    @Override
    public String getKind() {
      return "WebAppList";
    }

    @Override
    public V1ListMeta getMetadata() {
      return metadata;
    }

    @Override
    public List<WebApp> getItems() {
      return items;
    }
  }
}
