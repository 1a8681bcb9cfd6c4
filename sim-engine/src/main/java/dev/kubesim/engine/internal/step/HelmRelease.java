package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ClientSideApply;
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
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  /** Stable, so that the order of files and documents stays within a kind. */
  private static final Comparator<Piece> BY_KIND = Comparator.comparingInt(Piece::kindRank).thenComparing(Piece::kind);

  private final String name;
  private final String namespace;
  private final Step.Install settings;
  private @Nullable List<Piece> installed;

  HelmRelease(String name, Step.Install settings) {
    this.name = name;
    this.namespace = settings.namespace().orElse("default");
    this.settings = settings;
  }

  @Override
  public void moveTo(Session session, List<Manifest> manifests) {
    List<Piece> all = Piece.of(manifests, namespace);
    String action = installed == null ? "install" : "upgrade";
    List<Piece> before = installed == null ? List.of() : resources(installed);
    if (installed == null) {
      session.each(all.stream().filter(piece -> isInCrdsFolder(piece) && piece.existing(session).isEmpty()).toList(),
          piece -> piece.create(session, piece.object(), MANAGER));
    }
    List<Piece> resources = resources(all);
    resources.forEach(piece -> Refusal.blame(piece.manifest(), () -> requireInstallable(session, piece, before)));
    runHooks(session, all, "pre-" + action);
    installed = all;
    session.each(ordered(session, resources, BY_KIND), piece -> write(session, piece, before));
    remove(session, before.stream().filter(old -> resources.stream().noneMatch(old::isSameObject)).toList());
    runHooks(session, all, "post-" + action);
  }

  @Override
  public void uninstall(Session session) {
    List<Piece> all = Objects.requireNonNull(installed);
    runHooks(session, all, "pre-delete");
    remove(session,
        ordered(session, resources(all), Comparator.comparingInt(Piece::removalRank).thenComparing(Piece::kind)));
    runHooks(session, all, "post-delete");
  }

  private boolean isInCrdsFolder(Piece piece) {
    return piece.isDefinition() && !settings.templatedCrds() && piece.annotation(Piece.HELM_HOOK).isEmpty();
  }

  private List<Piece> resources(List<Piece> all) {
    return all.stream().filter(piece -> !isInCrdsFolder(piece) && piece.annotation(Piece.HELM_HOOK).isEmpty())
        .sorted(BY_KIND).toList();
  }

  /** A random order leaves Namespaces and CRDs in their places, since the server would refuse what needs them. */
  private List<Piece> ordered(Session session, List<Piece> pieces, Comparator<Piece> order) {
    List<Piece> sorted = pieces.stream().sorted(order).toList();
    if (settings.order() != Step.InstallOrder.RANDOM) {
      return sorted;
    }
    Map<Boolean, List<Piece>> holdsOthers =
        sorted.stream().collect(Collectors.partitioningBy(it -> it.isDefinition() || it.kind().equals("Namespace")));
    List<Piece> result = new ArrayList<>(session.shuffled(holdsOthers.getOrDefault(false, List.of())));
    result.addAll(order.equals(BY_KIND) ? 0 : result.size(), holdsOthers.getOrDefault(true, List.of()));
    return result;
  }

  /** Helm looks up every kind, and every object that it would take over, before it writes any. */
  private void requireInstallable(Session session, Piece piece, List<Piece> before) {
    if (session.world().server().findType(piece.object().text("apiVersion"), piece.kind()).isEmpty()) {
      throw new Refusal("NotFound",
          "the cluster has no kind " + piece.kind() + " in " + piece.object().text("apiVersion")
              + ", and Helm needs every kind before it installs any template");
    }
    piece.existing(session).filter(_ -> before.stream().noneMatch(piece::isSameObject)).ifPresent(address -> {
      JsonObject annotations = session.get(address).object("metadata").object("annotations");
      if (!annotations.text(RELEASE_NAME).equals(name) || !annotations.text(RELEASE_NAMESPACE).equals(namespace)) {
        throw new Refusal("AlreadyExists", address + " exists, and is not part of the release " + name);
      }
    });
  }

  private void write(Session session, Piece piece, List<Piece> before) {
    JsonObject marked = piece.object().withPath(Json.of("Helm"), "metadata", "labels", "app.kubernetes.io/managed-by")
        .withPath(Json.of(name), "metadata", "annotations", RELEASE_NAME)
        .withPath(Json.of(namespace), "metadata", "annotations", RELEASE_NAMESPACE);
    Address address = piece.address(session);
    Optional<JsonObject> current = session.read(address);
    if (current.isEmpty()) {
      piece.create(session, marked, MANAGER);
      return;
    }
    JsonObject old = before.stream().filter(piece::isSameObject).findFirst().orElse(piece).object();
    String type = ClientSideApply.patchType(address.type());
    // For a custom resource Helm compares only its two manifests, and so leaves what has drifted.
    JsonObject live = type.equals(ApiRequest.MERGE_PATCH) ? old : current.get();
    Refusal.blame(piece.manifest(), () -> session.patch("upgrades " + address, address, MANAGER, type,
        ManifestSteps.computed(() -> ClientSideApply.threeWayPatch(address.type(), old, marked, live))));
  }

  private static void remove(Session session, List<Piece> pieces) {
    session.each(pieces.stream().filter(it -> !it.annotation("helm.sh/resource-policy").contains("keep")).toList(),
        piece -> piece.delete(session, Step.Cascade.BACKGROUND));
  }

  private static void runHooks(Session session, List<Piece> all, String event) {
    List<Piece> hooks = all.stream().filter(piece -> piece.annotation(Piece.HELM_HOOK).contains(event))
        .sorted(Comparator.<Piece>comparingInt(piece -> piece.number(Piece.HELM_WEIGHT).orElse(0))
            .thenComparing(Piece::name).thenComparing(BY_KIND))
        .toList();
    session.each(hooks, hook -> {
      deleteOn("before-hook-creation", session, List.of(hook));
      Address address = hook.create(session, hook.object(), MANAGER);
      try {
        if (address.is("batch", "Job") || address.is("", "Pod")) {
          Health.await(session, List.of(address), TIMEOUT);
        }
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

  private static void deleteOn(String occasion, Session session, List<Piece> hooks) {
    for (Piece hook : hooks) {
      List<String> policies = hook.annotation(Piece.HELM_DELETE_POLICY);
      if (!hook.isDefinition() && (policies.isEmpty() ? List.of("before-hook-creation") : policies).contains(occasion)
          && !session.waits().untilStored(hook.delete(session, Step.Cascade.BACKGROUND), TIMEOUT)) {
        throw new Refusal("the hook " + hook.kind() + " " + hook.name() + " was deleted, but has not gone");
      }
    }
  }
}
