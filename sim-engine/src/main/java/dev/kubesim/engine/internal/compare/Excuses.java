package dev.kubesim.engine.internal.compare;

import dev.kubesim.engine.internal.trace.Kinds;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What real operators keep on purpose. Each method says why a difference may be meant, or gives an empty text. */
public final class Excuses {
  /** The name of a field that tells an operator to leave things as they are. */
  public static final Pattern HANDS_OFF =
      Pattern.compile("(?i)paus|suspend|unmanaged|managementState|dryRun|protect|prevent|retain|orphan|keep(?!alive)"
          + "|deletionPolicy|reclaim|prune|cleanup|deleteClaim|maintenance");

  static final String CLAIMS = "claims are often kept as they were made";

  private static final Pattern CREATE_ONLY_NAME =
      Pattern.compile("(?i)\\.(init(?!Container)|bootstrap|seed|restore|\\w*password$)");
  private static final Pattern CREATE_ONLY_TEXT = Pattern.compile("(?i)immutable|can ?not be (changed|updated|modified)"
      + "|only [\\w ]{0,20}(creat|first|initial)|(ignored|no effect) (after|once)|create[- ]only");
  private static final Pattern IMMUTABLE =
      Pattern.compile("\\.spec\\.(selector\\.match|serviceName|podManagementPolicy|clusterIP).*|\\.roleRef.*|\\.type");
  private static final Pattern HASHED_NAME = Pattern.compile(".*-(?=[a-z]*\\d)[a-z0-9]{7,}");
  /** Kinds that hold no data, and do harm once their resource has gone. */
  private static final Pattern NEVER_KEPT = Pattern.compile("Deployment|StatefulSet|DaemonSet|CronJob|Service|Ingress"
      + "|(Cluster)?Role(Binding)?|PodDisruptionBudget|NetworkPolicy|\\w+WebhookConfiguration");

  private Excuses() {}

  /** Whether the path of a field suggests that an edit of it may rightly be ignored, or stop other work. */
  public static boolean isExcused(String field) {
    return !ofEdits(Map.of(field, "")).isEmpty();
  }

  static String ofEdits(Map<String, String> editedFields) {
    for (Map.Entry<String, String> field : editedFields.entrySet()) {
      if (CREATE_ONLY_NAME.matcher(field.getKey()).find() || CREATE_ONLY_TEXT.matcher(field.getValue()).find()) {
        return field.getKey() + " seems to count only when the resource is created";
      }
      if (HANDS_OFF.matcher(field.getKey()).find()) {
        return field.getKey() + " seems to ask for that";
      }
    }
    return "";
  }

  /** For an object that a fresh install does not have. */
  static String ofSurplus(Child child) {
    if (child.isClaim() || child.kind().matches("Secret|Namespace|CustomResourceDefinition")) {
      return "claims, Secrets and namespaces are often kept on purpose";
    }
    if (child.kind().matches("ControllerRevision|ReplicaSet")
        || (child.kind().equals("ConfigMap") && HASHED_NAME.matcher(child.name()).matches())) {
      return "it may be kept for a rollback";
    }
    return ofTask(child);
  }

  /** For an object that is still there after its resource has gone. */
  static String ofSurvivor(Child child, ResourceState resource) {
    boolean asked = resource.object().object("spec").names().stream().anyMatch(HANDS_OFF.asPredicate());
    return NEVER_KEPT.matcher(child.kind()).matches() && child.name().contains(resource.id().key().name()) && !asked
        ? ""
        : "it may be meant to outlive its resource";
  }

  /** For an object of the user's that has gone with the resource that named it. */
  static String ofLoss(ResourceState resource) {
    return FlatFields.of("spec", resource.object()).keySet().stream().anyMatch(HANDS_OFF.asPredicate())
        ? "its spec may ask for that"
        : "";
  }

  static String ofTask(Child child) {
    return child.runsOnce() ? "work that runs once need not run again" : "";
  }

  /** For a field that differs, in an object all of whose differing {@code paths} are given. */
  static String ofField(Child child, String path, List<String> paths, boolean wasRefused) {
    if (child.isClaim() || path.contains("volumeClaimTemplates")) {
      return CLAIMS;
    }
    if (Kinds.isPod(child.type())) {
      return "a Pod may be left to run as it was made";
    }
    boolean keepsSelector = path.contains(".labels.") && paths.stream().anyMatch(it -> it.contains(".selector.match"));
    if (!wasRefused && (keepsSelector || IMMUTABLE.matcher(path).matches() || child.object().flag("immutable"))) {
      return "Kubernetes does not let that change";
    }
    return ofTask(child);
  }
}
