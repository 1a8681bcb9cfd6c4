package dev.kubesim.controllers.internal.pods;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads Pods. */
public final class Pods {
  public static final ResourceType TYPE = new ResourceType("", "v1", "Pod", "pods", true);

  private Pods() {}

  /** Empty until the Pod is scheduled. */
  public static String nodeName(JsonObject pod) {
    return pod.object("spec").text("nodeName");
  }

  public static String phase(JsonObject pod) {
    return pod.object("status").text("phase");
  }

  public static boolean isFinished(JsonObject pod) {
    String phase = phase(pod);
    return phase.equals("Succeeded") || phase.equals("Failed");
  }

  /** Whether it counts as a replica. */
  public static boolean isActive(JsonObject pod) {
    return !isFinished(pod) && !Metadata.isBeingDeleted(pod);
  }

  public static boolean isReady(JsonObject pod) {
    return Conditions.holds(pod.object("status"), "Ready");
  }

  /** Whether one entry of a Pod's tolerations covers {@code taint}. */
  public static boolean tolerates(JsonObject toleration, JsonObject taint) {
    return Stream.of("key", "effect")
        .allMatch(it -> toleration.text(it).isEmpty() || toleration.text(it).equals(taint.text(it)))
        && (toleration.text("operator").equals("Exists") || toleration.text("value").equals(taint.text("value")));
  }

  /** The names of the PersistentVolumeClaims that the Pod mounts. */
  public static List<String> claims(JsonObject pod) {
    return pod.object("spec").array("volumes").objects().stream()
        .map(volume -> volume.object("persistentVolumeClaim").text("claimName")).filter(name -> !name.isEmpty())
        .toList();
  }

  /** Empty if it is not Ready, or does not say since when. */
  public static Optional<Instant> readySince(JsonObject pod) {
    JsonObject ready = Conditions.find(pod.object("status"), "Ready");
    return isReady(pod) ? Timestamps.parse(ready.text("lastTransitionTime")) : Optional.empty();
  }
}
