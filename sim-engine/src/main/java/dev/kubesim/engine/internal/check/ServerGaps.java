package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.internal.shared.CelExpression;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Names each place where a run meets what docs/fidelity.md says that the API server does not model. */
final class ServerGaps implements Checker {
  private static final int OK = 200;
  private static final int NOT_FOUND = 404;
  private static final String DEFINITIONS = "customresourcedefinitions";
  /** About as long as a busy server takes to serve a new CRD. */
  private static final Duration ESTABLISHING = Duration.ofSeconds(1);
  private static final Set<String> UNCHECKED_KINDS = Set.of("CSIDriver", "CSINode", "CSIStorageCapacity",
      "VolumeAttachment", "VolumeAttributesClass", "DeviceClass", "ResourceClaim", "ResourceClaimTemplate",
      "ResourceSlice", "IPAddress", "ServiceCIDR");
  private static final Set<String> UNCHECKED_VOLUMES = Set.of("awsElasticBlockStore", "azureDisk", "azureFile",
      "cephfs", "cinder", "fc", "flexVolume", "flocker", "gcePersistentDisk", "gitRepo", "glusterfs", "iscsi",
      "photonPersistentDisk", "portworxVolume", "quobyte", "rbd", "scaleIO", "storageos", "vsphereVolume");

  private final Consumer<String> warn;
  private final Predicate<Actor> isUsers;
  /** The CRDs that a controller has made and not looked at since, by name, and when. */
  private final Map<String, Long> unseenDefinitions = new HashMap<>();
  private final OwnershipGaps ownership;

  ServerGaps(Consumer<String> warn, Predicate<Actor> isUsers) {
    this.warn = warn;
    this.isUsers = isUsers;
    this.ownership = new OwnershipGaps(warn);
  }

  @Override
  public Scope scope() {
    return Scope.of();
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    entry.event().revisions().forEach(this::written);
    if (entry.event() instanceof Event.Served served && isUsers.test(served.work().actor())) {
      served.target()
          .ifPresent(target -> served(target, served.body(), served.code(), served.revisions(), entry.nanos()));
    }
    return Judgement.HOLDS;
  }

  void written(Revision revision) {
    ownership.written(revision);
    JsonObject before = revision.before();
    JsonObject object = revision.after();
    if (object == null || ownership.isCustom(revision.type())) {
      return;
    }
    if (revision.type().plural().equals(DEFINITIONS)) {
      if (before == null || Metadata.generation(before) != Metadata.generation(object)) {
        CelExpression.doubtsAbout(object)
            .forEach(doubt -> warn.accept("in the CRD " + Metadata.name(object) + ", " + doubt));
      }
    } else if (before == null) {
      created(revision.type().kind(), object);
    } else if (revision.type().kind().equals("ControllerRevision")
        && !String.valueOf(before.get("data")).equals(String.valueOf(object.get("data")))) {
      warn.accept(
          "an update reordered the data of a ControllerRevision; a real server compares bytes, and may refuse it");
    }
  }

  private void created(String kind, JsonObject object) {
    JsonObject spec = object.object("spec");
    switch (kind) {
      case "Pod" -> spec.array("volumes").objects().forEach(this::checkVolume);
      case "PersistentVolume" -> checkVolume(spec);
      case "FlowSchema", "PriorityLevelConfiguration" -> warn.accept("kubesim has no flow control, so the " + kind + " "
          + Metadata.name(object) + " had no effect");
      case "APIService" -> {
        if (spec.has("service")) {
          warn.accept("kubesim forwards no requests for the APIService " + Metadata.name(object));
        }
      }
      default -> {
        if (UNCHECKED_KINDS.contains(kind)) {
          warn.accept("kubesim checks only the metadata and field types of a " + kind
              + ", and nothing acts on one; a real server may refuse it");
        }
      }
    }
  }

  private void checkVolume(JsonObject volume) {
    for (String source : volume.names()) {
      if (UNCHECKED_VOLUMES.contains(source)) {
        warn.accept("kubesim does not check the fields of " + source + " volumes; a real server may refuse this one");
      }
    }
  }

  /** A request of a controller under test has been answered. */
  void served(RequestTarget target, Body body, int code, List<Revision> revisions, long nanos) {
    if (code == OK && target.verb() == RequestTarget.Verb.UPDATE) {
      ownership.replaced(target, body);
    }
    if (target.plural().equals(DEFINITIONS)) {
      if (revisions.isEmpty() && List.of("get", "list", "watch").contains(target.verb().label())) {
        unseenDefinitions.clear();
      }
      revisions.stream().filter(revision -> revision.before() == null)
          .forEach(revision -> unseenDefinitions.put(Metadata.name(revision.object()), nanos));
    } else if (!unseenDefinitions.isEmpty()) {
      String name = target.plural() + "." + target.group();
      Long madeNanos = unseenDefinitions.remove(name);
      if (madeNanos != null && nanos - madeNanos < ESTABLISHING.toNanos()) {
        warn.accept("a controller made the CRD " + name + " and used it without waiting for it to be Established;"
            + " kubesim serves it at once, but a real server may still answer 404");
      }
    }
    if (code == NOT_FOUND && target.verb() == RequestTarget.Verb.GET && isStandard(target)) {
      warn.accept("a real cluster has " + target.plural() + "/" + target.name()
          + ", and kubesim does not; add it to setup if a controller needs it");
    } else if (target.resource().equals("serviceaccounts/token")) {
      warn.accept("a controller requested a token; whichever it sends, kubesim lets it do what its own account may");
    } else if (target.plural().equals("validatingadmissionpolicybindings") && !revisions.isEmpty()) {
      warn.accept("a controller changed an admission policy's binding, which kubesim obeys at once;"
          + " a real server takes a moment");
    }
  }

  private static boolean isStandard(RequestTarget target) {
    String name = target.name();
    return switch (target.plural()) {
      case "services", "endpoints", "endpointslices" ->
        name.equals("kubernetes") && target.namespace().equals("default");
      case "configmaps" -> name.equals("extension-apiserver-authentication")
          || (name.equals("kube-root-ca.crt") && target.namespace().matches("default|kube-.*"));
      case "roles" -> name.equals("extension-apiserver-authentication-reader");
      case "clusterroles", "clusterrolebindings" -> name.equals("cluster-admin")
          || name.matches("system:(controller:|kube-|node|basic-user|discovery|monitoring|public-info-viewer).*");
      default -> false;
    };
  }
}
