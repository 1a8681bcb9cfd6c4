package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ResourceType;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Kubernetes' kinds that keep a number of Pods. */
enum WorkloadKind {
  REPLICA_SET("apps", "ReplicaSet"), REPLICATION_CONTROLLER("", "ReplicationController"),
  DEPLOYMENT("apps", "Deployment"), STATEFUL_SET("apps", "StatefulSet"), DAEMON_SET("apps", "DaemonSet"),
  JOB("batch", "Job");

  private final String group;
  private final String kind;

  WorkloadKind(String group, String kind) {
    this.group = group;
    this.kind = kind;
  }

  static Optional<WorkloadKind> of(ResourceType type) {
    return Stream.of(values()).filter(it -> it.kind.equals(type.kind()) && it.group.equals(type.group())).findFirst();
  }

  String kind() {
    return kind;
  }

  /** The name of the built-in controller that acts on it. */
  String controller() {
    return kind.toLowerCase(Locale.ROOT);
  }
}
