package dev.kubesim.engine.internal.step;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How Argo CD reads the annotations of an object, Helm's among them. */
final class ArgoRules {
  static final String SYNC = "Sync";

  private static final String PREFIX = "argocd.argoproj.io/";
  private static final Map<String, String> HELM_EQUIVALENTS = Map.of("pre-install", "PreSync", "pre-upgrade", "PreSync",
      "post-install", "PostSync", "post-upgrade", "PostSync", "pre-delete", "PreDelete", "post-delete", "PostDelete",
      "before-hook-creation", "BeforeHookCreation", "hook-succeeded", "HookSucceeded", "hook-failed", "HookFailed");

  private ArgoRules() {}

  static boolean isHook(ReleaseManifest member) {
    return !hookPhases(member).isEmpty();
  }

  static List<String> phases(ReleaseManifest member) {
    return isHook(member) ? hookPhases(member) : List.of(SYNC);
  }

  /** Its own annotation hides Helm's. */
  private static List<String> hookPhases(ReleaseManifest member) {
    List<String> own = member.annotation(PREFIX + "hook");
    return own.isEmpty() ? translated(member, ReleaseManifest.HELM_HOOK) : own;
  }

  /** Here both tools' annotations count. */
  static boolean isDeletedOn(String occasion, ReleaseManifest hook) {
    List<String> policies = new ArrayList<>(hook.annotation(PREFIX + "hook-delete-policy"));
    policies.addAll(translated(hook, ReleaseManifest.HELM_DELETE_POLICY));
    return policies.isEmpty() ? occasion.equals("BeforeHookCreation") : policies.contains(occasion);
  }

  static int wave(ReleaseManifest member) {
    return member.number(PREFIX + "sync-wave").or(() -> member.number(ReleaseManifest.HELM_WEIGHT)).orElse(0);
  }

  static boolean hasOption(ReleaseManifest member, String option) {
    return member.annotation(PREFIX + "sync-options").contains(option);
  }

  static boolean outlivesApplication(ReleaseManifest live) {
    return live.isDefinition() || live.isKept() || hasOption(live, "Delete=false");
  }

  private static List<String> translated(ReleaseManifest member, String annotation) {
    return member.annotation(annotation).stream().map(value -> HELM_EQUIVALENTS.getOrDefault(value, value)).toList();
  }
}
