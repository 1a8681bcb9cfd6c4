package dev.kubesim.engine.internal.step;

import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Syncs as Argo CD does with pruning on: by phase, then wave, then kind, then name. */
final class ArgoApplication implements Release {
  private static final String PREFIX = "argocd.argoproj.io/";
  private static final String MANAGER = "argocd-controller";
  private static final Duration WAVE_DELAY = Duration.ofSeconds(2);
  private static final Map<String, String> HELM_EQUIVALENTS = Map.of("pre-install", "PreSync", "pre-upgrade", "PreSync",
      "post-install", "PostSync", "post-upgrade", "PostSync", "post-delete", "PostDelete", "before-hook-creation",
      "BeforeHookCreation", "hook-succeeded", "HookSucceeded", "hook-failed", "HookFailed");
  private static final Comparator<ReleaseManifest> ORDER = Comparator
      .<ReleaseManifest>comparingInt(
          member -> member.kind().equals("PriorityClass") ? ReleaseManifest.UNKNOWN_KIND : member.kindRank())
      .thenComparing(ReleaseManifest::name);

  /** What is pruned and what is applied at one time. */
  private record Wave(List<ReleaseManifest> pruned, List<ReleaseManifest> applied) {
    Wave() {
      this(new ArrayList<>(), new ArrayList<>());
    }
  }

  private final String namespace;
  private final Map<ReleaseManifest, Address> hooksRun = new LinkedHashMap<>();
  private List<ReleaseManifest> synced = List.of();

  ArgoApplication(String namespace) {
    this.namespace = namespace;
  }

  @Override
  public void moveTo(Session session, List<Manifest> manifests) {
    List<ReleaseManifest> all = ReleaseManifest.of(manifests, namespace);
    List<ReleaseManifest> pruned = synced.stream()
        .filter(old -> !isHook(old) && all.stream().noneMatch(old::isSameObject) && !hasOption(old, "Prune=false"))
        .toList();
    synced = all;
    List<Wave> waves = new ArrayList<>(waves(all, "PreSync", List.of()));
    waves.addAll(waves(all, "Sync", pruned));
    waves.addAll(waves(all, "PostSync", List.of()));
    try {
      run(session, waves);
    } catch (Refusal failure) {
      run(session, waves(all, "SyncFail", List.of()));
      deleteHooks(session, "HookFailed");
      throw failure;
    }
    deleteHooks(session, "HookSucceeded");
  }

  @Override
  public void uninstall(Session session) {
    run(session, waves(List.of(), "Sync", synced.stream()
        .filter(member -> !isHook(member) && !member.isDefinition() && !hasOption(member, "Delete=false")).toList()));
    run(session, waves(synced, "PostDelete", List.of()));
    deleteHooks(session, "HookSucceeded");
  }

  /** Pruning goes through the waves backwards. */
  private static List<Wave> waves(List<ReleaseManifest> all, String phase, List<ReleaseManifest> pruned) {
    SortedMap<Integer, Wave> waves = new TreeMap<>();
    all.stream().filter(member -> phases(member).contains(phase)).sorted(ORDER)
        .forEach(member -> waves.computeIfAbsent(wave(member), _ -> new Wave()).applied().add(member));
    List<Integer> numbers = pruned.stream().map(ArgoApplication::wave).distinct().sorted().toList();
    pruned.stream().sorted(ORDER).forEach(member -> waves
        .computeIfAbsent(numbers.reversed().get(numbers.indexOf(wave(member))), _ -> new Wave()).pruned().add(member));
    return List.copyOf(waves.values());
  }

  private void run(Session session, List<Wave> waves) {
    for (int i = 0; i < waves.size(); i++) {
      boolean last = i == waves.size() - 1;
      List<BooleanSupplier> gone = new ArrayList<>();
      List<Address> awaited = new ArrayList<>();
      session.each(waves.get(i).pruned(), member -> gone.add(member.delete(session, Step.Cascade.FOREGROUND)));
      session.each(waves.get(i).applied(), member -> {
        Address address = apply(session, member);
        if (!last || isHook(member)) {
          awaited.add(address);
        }
      });
      if (!last) {
        session.waits().sleep(WAVE_DELAY);
        awaitGone(session, () -> gone.stream().allMatch(BooleanSupplier::getAsBoolean));
      }
      Readiness.await(session, awaited, session.waits().limit());
    }
  }

  private Address apply(Session session, ReleaseManifest member) {
    if (isHook(member) && deletePolicies(member).contains("BeforeHookCreation")) {
      awaitGone(session, member.delete(session, Step.Cascade.FOREGROUND));
    }
    Address address = member.address(session);
    if (address.key().name().isEmpty()) {
      address = member.create(session, member.object(), MANAGER);
    } else {
      boolean serverSide = hasOption(member, "ServerSideApply=true");
      new ManifestSteps(session).apply(new Step.Apply(
          List.of(new Manifest(ManifestSteps.placed(member.object(), address), member.manifest().origin())),
          Optional.empty(), serverSide, Optional.of(MANAGER), serverSide, member.manifest().origin()));
    }
    if (isHook(member)) {
      hooksRun.put(member, address);
    }
    return address;
  }

  private static void awaitGone(Session session, BooleanSupplier gone) {
    if (!session.waits().untilStored(gone, session.waits().limit())) {
      throw new Refusal("the sync waits for an object that was deleted, but has not gone");
    }
  }

  private void deleteHooks(Session session, String occasion) {
    hooksRun.forEach((hook, address) -> {
      if (deletePolicies(hook).contains(occasion) && session.read(address).isPresent()) {
        session.delete(address, EditSteps.propagating(Step.Cascade.FOREGROUND));
      }
    });
    hooksRun.clear();
  }

  private static boolean isHook(ReleaseManifest member) {
    return !member.annotation(PREFIX + "hook").isEmpty() || !member.annotation(ReleaseManifest.HELM_HOOK).isEmpty();
  }

  private static List<String> phases(ReleaseManifest member) {
    return isHook(member) ? ownOrHelms(member, "hook", ReleaseManifest.HELM_HOOK) : List.of("Sync");
  }

  private static List<String> deletePolicies(ReleaseManifest member) {
    List<String> policies = ownOrHelms(member, "hook-delete-policy", ReleaseManifest.HELM_DELETE_POLICY);
    return policies.isEmpty() ? List.of("BeforeHookCreation") : policies;
  }

  private static List<String> ownOrHelms(ReleaseManifest member, String own, String helms) {
    return member.annotation(PREFIX + own).isEmpty()
        ? member.annotation(helms).stream().map(value -> HELM_EQUIVALENTS.getOrDefault(value, value)).toList()
        : member.annotation(PREFIX + own);
  }

  private static int wave(ReleaseManifest member) {
    return member.number(PREFIX + "sync-wave").or(() -> member.number(ReleaseManifest.HELM_WEIGHT)).orElse(0);
  }

  private static boolean hasOption(ReleaseManifest member, String option) {
    return member.annotation(PREFIX + "sync-options").contains(option);
  }
}
