package dev.kubesim.controllers.internal.deployment;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.TemplateHash;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;

/** One of a Deployment's ReplicaSets, as it will be once the writes that are planned so far have been made. */
final class PlannedReplicaSet {
  static final String HASH = "pod-template-hash";
  static final String NUMBER = "deployment.kubernetes.io/revision";

  private static final String EARLIER_NUMBERS = "deployment.kubernetes.io/revision-history";
  private static final String WANTED = "deployment.kubernetes.io/desired-replicas";
  private static final String MOST = "deployment.kubernetes.io/max-replicas";
  private static final Set<String> NOT_INHERITED = Set.of(NUMBER, EARLIER_NUMBERS, WANTED, MOST,
      "kubectl.kubernetes.io/last-applied-configuration", "deprecated.deployment.rollback.to");
  private static final int LONGEST_HISTORY = 2000;
  private static final Pattern COUNT = Pattern.compile("[0-9]{1,18}");

  private JsonObject set;

  PlannedReplicaSet(JsonObject set) {
    this.set = set;
  }

  /** A ReplicaSet for the Deployment's template, with no Pods and no number yet. */
  static PlannedReplicaSet draft(JsonObject deployment) {
    String hash =
        TemplateHash.of(WorkloadSpecs.template(deployment), WorkloadSpecs.reported(deployment, "collisionCount"));
    JsonObject template = WorkloadSpecs.withLabel(WorkloadSpecs.template(deployment), HASH, hash);
    JsonObject selector = deployment.object("spec").object("selector").withPath(Json.of(hash), "matchLabels", HASH);
    return new PlannedReplicaSet(WorkloadSpecs.newChild(WorkloadSpecs.REPLICA_SET, deployment)
        .withPath(Json.of(TemplateHash.name(deployment, hash)), "metadata", "name")
        .withPath(Metadata.labels(template), "metadata", "labels")
        .with("spec", JsonObject.EMPTY.with("replicas", 0).with("selector", selector).with("template", template)));
  }

  JsonObject set() {
    return set;
  }

  String name() {
    return Metadata.name(set);
  }

  long size() {
    return WorkloadSpecs.replicas(set);
  }

  long reported(String field) {
    return WorkloadSpecs.reported(set, field);
  }

  long available() {
    return reported("availableReplicas");
  }

  long number() {
    return count(NUMBER).orElse(0);
  }

  /** The Deployment's count when this was last scaled. */
  OptionalLong scaledFor() {
    return count(WANTED);
  }

  /** The Deployment's count and surge when this was last scaled. */
  OptionalLong scaledWithin() {
    return count(MOST);
  }

  boolean hasTemplateOf(JsonObject deployment) {
    return Quantities.sameTemplate(WorkloadSpecs.withLabel(WorkloadSpecs.template(set), HASH, ""),
        WorkloadSpecs.withLabel(WorkloadSpecs.template(deployment), HASH, ""));
  }

  /** Whether it has no Pods and is not about to have any. */
  boolean isSpent() {
    return size() == 0 && reported("replicas") == 0 && reported("observedGeneration") >= Metadata.generation(set);
  }

  void resize(long size, RolloutLimits limits) {
    set = set.withPath(Json.of(size), "spec", "replicas");
    annotate(WANTED, Long.toString(limits.wanted()));
    annotate(MOST, Long.toString(limits.most()));
  }

  /** Takes over the Deployment's annotations and {@code minReadySeconds}, and a number of at least {@code least}. */
  void makeCurrent(JsonObject deployment, long least) {
    JsonObject annotations = WorkloadSpecs.annotations(deployment);
    annotations.names().stream().filter(key -> !NOT_INHERITED.contains(key))
        .forEach(key -> annotate(key, annotations.text(key)));
    set =
        set.with("spec", set.object("spec").withOptional("minReadySeconds", deployment.at("spec", "minReadySeconds")));
    if (number() >= least) {
      return;
    }
    if (count(NUMBER).isPresent()) {
      String earlier = WorkloadSpecs.annotations(set).text(EARLIER_NUMBERS);
      String history = (earlier.isEmpty() ? "" : earlier + ",") + number();
      int excess = history.length() - LONGEST_HISTORY;
      annotate(EARLIER_NUMBERS, excess > 0 ? history.substring(history.indexOf(',', excess - 1) + 1) : history);
    }
    annotate(NUMBER, Long.toString(least));
  }

  private void annotate(String key, String value) {
    set = WorkloadSpecs.withAnnotation(set, key, value);
  }

  private OptionalLong count(String annotation) {
    String text = WorkloadSpecs.annotations(set).text(annotation);
    return COUNT.matcher(text).matches() ? OptionalLong.of(Long.parseLong(text)) : OptionalLong.empty();
  }
}
