package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.internal.shared.ClientSideApply;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Installs as Helm 3 does with its default flags; or the same, but with the chart's objects in a seeded order. */
final class HelmRelease implements Release {
  private static final String MANAGER = "helm";
  private static final String RELEASE_NAME = "meta.helm.sh/release-name";
  private static final String RELEASE_NAMESPACE = "meta.helm.sh/release-namespace";
  private static final String MANAGED_BY = "app.kubernetes.io/managed-by";
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  /** Stable, so that the order of files and documents stays within a kind. */
  private static final Comparator<ReleaseManifest> BY_KIND =
      Comparator.comparingInt(ReleaseManifest::kindRank).thenComparing(ReleaseManifest::kind);

  private final String name;
  private final String namespace;
  private final Step.Install settings;
  private @Nullable List<ReleaseManifest> installed;

  HelmRelease(String name, Step.Install settings) {
    this.name = name;
    this.namespace = settings.namespace().orElse("default");
    this.settings = settings;
  }

  @Override
  public void moveTo(Session session, List<Manifest> manifests) {
    List<ReleaseManifest> all = ReleaseManifest.of(manifests, namespace);
    String action = installed == null ? "install" : "upgrade";
    List<ReleaseManifest> before = installed == null ? List.of() : resources(installed);
    if (installed == null) {
      session.each(all.stream().filter(member -> isInCrdsFolder(member) && member.existing(session).isEmpty()).toList(),
          member -> member.create(session, member.object(), MANAGER));
    }
    List<ReleaseManifest> resources = resources(all);
    resources.forEach(member -> Refusal.blame(member.manifest(), () -> requireInstallable(session, member, before)));
    runHooks(session, all, "pre-" + action);
    List<ReleaseManifest> order = ordered(session, resources, BY_KIND);
    // An upgrade goes one object at a time, and so does an install that takes any over.
    boolean races = installed == null && resources.stream().allMatch(member -> member.existing(session).isEmpty());
    installed = all;
    session.each(races ? ReleaseManifest.racing(session, order) : order, member -> write(session, member, before));
    // Here it is the live object that can ask to be kept. In an uninstall it is the manifest.
    remove(session, before.stream().filter(old -> resources.stream().noneMatch(old::isSameObject))
        .flatMap(old -> old.live(session).stream()).toList());
    runHooks(session, all, "post-" + action);
  }

  @Override
  public void uninstall(Session session) {
    List<ReleaseManifest> all = Objects.requireNonNull(installed);
    runHooks(session, all, "pre-delete");
    remove(session, ReleaseManifest.racing(session,
        ordered(session, resources(all),
            Comparator.comparingInt(ReleaseManifest::removalRank).thenComparing(ReleaseManifest::kind))));
    runHooks(session, all, "post-delete");
  }

  private boolean isInCrdsFolder(ReleaseManifest member) {
    return member.isDefinition() && !settings.templatedCrds() && member.annotation(ReleaseManifest.HELM_HOOK).isEmpty();
  }

  private List<ReleaseManifest> resources(List<ReleaseManifest> all) {
    return all.stream()
        .filter(member -> !isInCrdsFolder(member) && member.annotation(ReleaseManifest.HELM_HOOK).isEmpty())
        .sorted(BY_KIND).toList();
  }

  /** A random order leaves Namespaces and CRDs in their places, since the server would refuse what needs them. */
  private List<ReleaseManifest> ordered(Session session, List<ReleaseManifest> members,
      Comparator<ReleaseManifest> order) {
    List<ReleaseManifest> sorted = members.stream().sorted(order).toList();
    if (settings.order() != Step.InstallOrder.RANDOM) {
      return sorted;
    }
    Map<Boolean, List<ReleaseManifest>> holdsOthers =
        sorted.stream().collect(Collectors.partitioningBy(ReleaseManifest::holdsOthers));
    List<ReleaseManifest> result = new ArrayList<>(session.shuffled(holdsOthers.getOrDefault(false, List.of())));
    result.addAll(order.equals(BY_KIND) ? 0 : result.size(), holdsOthers.getOrDefault(true, List.of()));
    return result;
  }

  /** Helm looks up every kind, and every object that it would take over, before it writes any. */
  private void requireInstallable(Session session, ReleaseManifest member, List<ReleaseManifest> before) {
    if (session.world().server().findType(member.object().text("apiVersion"), member.kind()).isEmpty()) {
      throw new Refusal("NotFound",
          "the cluster has no kind " + member.kind() + " in " + member.object().text("apiVersion")
              + ", and Helm needs every kind before it installs any template");
    }
    member.existing(session).filter(_ -> before.stream().noneMatch(member::isSameObject)).ifPresent(address -> {
      JsonObject metadata = session.get(address).object("metadata");
      JsonObject annotations = metadata.object("annotations");
      if (!metadata.object("labels").text(MANAGED_BY).equals("Helm") || !annotations.text(RELEASE_NAME).equals(name)
          || !annotations.text(RELEASE_NAMESPACE).equals(namespace)) {
        throw new Refusal("AlreadyExists", address + " exists, and is not part of the release " + name);
      }
    });
  }

  private void write(Session session, ReleaseManifest member, List<ReleaseManifest> before) {
    JsonObject marked = member.object().withPath(Json.of("Helm"), "metadata", "labels", MANAGED_BY)
        .withPath(Json.of(name), "metadata", "annotations", RELEASE_NAME)
        .withPath(Json.of(namespace), "metadata", "annotations", RELEASE_NAMESPACE);
    Address address = member.address(session);
    Optional<JsonObject> current = session.read(address);
    if (current.isEmpty()) {
      member.create(session, marked, MANAGER);
      return;
    }
    JsonObject old = before.stream().filter(member::isSameObject).findFirst().orElse(member).object();
    String type = ClientSideApply.patchType(address.type());
    // For a custom resource Helm compares only its two manifests, and so leaves what has drifted.
    JsonObject live = type.equals(ApiRequest.MERGE_PATCH) ? old : current.get();
    Refusal.blame(member.manifest(), () -> session.patch("upgrades " + address, address, MANAGER, type,
        ManifestSteps.computed(() -> ClientSideApply.threeWayPatch(address.type(), old, marked, live))));
  }

  private static void remove(Session session, List<ReleaseManifest> members) {
    session.each(members.stream().filter(it -> !it.isKept()).toList(),
        member -> member.delete(session, Step.Cascade.BACKGROUND));
  }

  private static void runHooks(Session session, List<ReleaseManifest> all, String event) {
    List<ReleaseManifest> hooks = all.stream()
        .filter(member -> member.annotation(ReleaseManifest.HELM_HOOK).contains(event))
        .sorted(Comparator.<ReleaseManifest>comparingInt(member -> member.number(ReleaseManifest.HELM_WEIGHT).orElse(0))
            .thenComparing(ReleaseManifest::name).thenComparing(BY_KIND))
        .toList();
    session.each(hooks, hook -> {
      deleteOn("before-hook-creation", session, List.of(hook));
      Address address = hook.create(session, hook.object(), MANAGER);
      try {
        Readiness.await(session, List.of(address), TIMEOUT, Readiness::ofHelmHook);
      } catch (Refusal failure) {
        deleteOn("hook-failed", session, List.of(hook));
        deleteOn("hook-succeeded", session, hooks.subList(0, hooks.indexOf(hook)));
        throw new Refusal("the " + event + " hook " + failure.problem());
      }
    });
    deleteOn("hook-succeeded", session, hooks.reversed());
    if (!hooks.isEmpty()) {
      session.pause();
    }
  }

  private static void deleteOn(String occasion, Session session, List<ReleaseManifest> hooks) {
    for (ReleaseManifest hook : hooks) {
      List<String> policies = hook.annotation(ReleaseManifest.HELM_DELETE_POLICY);
      if (!hook.isDefinition() && (policies.isEmpty() ? List.of("before-hook-creation") : policies).contains(occasion)
          && !session.waits().untilStored(hook.delete(session, Step.Cascade.BACKGROUND), TIMEOUT)) {
        throw new Refusal("the hook " + hook.kind() + " " + hook.name() + " was deleted, but has not gone");
      }
    }
  }
}
