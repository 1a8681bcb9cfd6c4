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
  private static final Comparator<Piece> ORDER = Comparator
      .<Piece>comparingInt(piece -> piece.kind().equals("PriorityClass") ? Piece.UNKNOWN_KIND : piece.kindRank())
      .thenComparing(Piece::name);

  /** What is pruned and what is applied at one time. */
  private record Wave(List<Piece> pruned, List<Piece> applied) {
    Wave() {
      this(new ArrayList<>(), new ArrayList<>());
    }
  }

  private final String namespace;
  private final Map<Piece, Address> hooksRun = new LinkedHashMap<>();
  private List<Piece> synced = List.of();

  ArgoApplication(String namespace) {
    this.namespace = namespace;
  }

  @Override
  public void moveTo(Session session, List<Manifest> manifests) {
    List<Piece> all = Piece.of(manifests, namespace);
    List<Piece> pruned = synced.stream()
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
        .filter(piece -> !isHook(piece) && !piece.isDefinition() && !hasOption(piece, "Delete=false")).toList()));
    run(session, waves(synced, "PostDelete", List.of()));
    deleteHooks(session, "HookSucceeded");
  }

  /** Pruning goes through the waves backwards. */
  private static List<Wave> waves(List<Piece> all, String phase, List<Piece> pruned) {
    SortedMap<Integer, Wave> waves = new TreeMap<>();
    all.stream().filter(piece -> phases(piece).contains(phase)).sorted(ORDER)
        .forEach(piece -> waves.computeIfAbsent(wave(piece), _ -> new Wave()).applied().add(piece));
    List<Integer> numbers = pruned.stream().map(ArgoApplication::wave).distinct().sorted().toList();
    pruned.stream().sorted(ORDER).forEach(piece -> waves
        .computeIfAbsent(numbers.reversed().get(numbers.indexOf(wave(piece))), _ -> new Wave()).pruned().add(piece));
    return List.copyOf(waves.values());
  }

  private void run(Session session, List<Wave> waves) {
    for (int i = 0; i < waves.size(); i++) {
      boolean last = i == waves.size() - 1;
      List<BooleanSupplier> gone = new ArrayList<>();
      List<Address> awaited = new ArrayList<>();
      session.each(waves.get(i).pruned(), piece -> gone.add(piece.delete(session, Step.Cascade.FOREGROUND)));
      session.each(waves.get(i).applied(), piece -> {
        Address address = apply(session, piece);
        if (!last || isHook(piece)) {
          awaited.add(address);
        }
      });
      if (!last) {
        session.waits().sleep(WAVE_DELAY);
        awaitGone(session, () -> gone.stream().allMatch(BooleanSupplier::getAsBoolean));
      }
      Health.await(session, awaited, session.waits().limit());
    }
  }

  private Address apply(Session session, Piece piece) {
    if (isHook(piece) && deletePolicies(piece).contains("BeforeHookCreation")) {
      awaitGone(session, piece.delete(session, Step.Cascade.FOREGROUND));
    }
    Address address = piece.address(session);
    if (address.key().name().isEmpty()) {
      address = piece.create(session, piece.object(), MANAGER);
    } else {
      boolean serverSide = hasOption(piece, "ServerSideApply=true");
      new ManifestSteps(session).apply(new Step.Apply(
          List.of(new Manifest(ManifestSteps.placed(piece.object(), address), piece.manifest().origin())),
          Optional.empty(), serverSide, Optional.of(MANAGER), serverSide, piece.manifest().origin()));
    }
    if (isHook(piece)) {
      hooksRun.put(piece, address);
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

  private static boolean isHook(Piece piece) {
    return !piece.annotation(PREFIX + "hook").isEmpty() || !piece.annotation(Piece.HELM_HOOK).isEmpty();
  }

  private static List<String> phases(Piece piece) {
    return isHook(piece) ? ownOrHelms(piece, "hook", Piece.HELM_HOOK) : List.of("Sync");
  }

  private static List<String> deletePolicies(Piece piece) {
    List<String> policies = ownOrHelms(piece, "hook-delete-policy", Piece.HELM_DELETE_POLICY);
    return policies.isEmpty() ? List.of("BeforeHookCreation") : policies;
  }

  private static List<String> ownOrHelms(Piece piece, String own, String helms) {
    return piece.annotation(PREFIX + own).isEmpty()
        ? piece.annotation(helms).stream().map(value -> HELM_EQUIVALENTS.getOrDefault(value, value)).toList()
        : piece.annotation(PREFIX + own);
  }

  private static int wave(Piece piece) {
    return piece.number(PREFIX + "sync-wave").or(() -> piece.number(Piece.HELM_WEIGHT)).orElse(0);
  }

  private static boolean hasOption(Piece piece, String option) {
    return piece.annotation(PREFIX + "sync-options").contains(option);
  }
}
