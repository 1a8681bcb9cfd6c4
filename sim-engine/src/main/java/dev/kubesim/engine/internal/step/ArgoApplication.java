package dev.kubesim.engine.internal.step;

import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Syncs as Argo CD 3.3 does with pruning on, and deletes as it does with cascading. */
final class ArgoApplication implements Release {
  private static final String MANAGER = "argocd-controller";
  private static final Duration WAVE_DELAY = Duration.ofSeconds(2);

  private final String namespace;
  /** All that it has applied, under the names that they got. */
  private final List<ReleaseManifest> tracked = new ArrayList<>();
  private final List<ReleaseManifest> hooksRun = new ArrayList<>();
  private List<ReleaseManifest> wanted = List.of();

  ArgoApplication(String namespace) {
    this.namespace = namespace;
  }

  @Override
  public void moveTo(Session session, List<Manifest> manifests) {
    wanted = ReleaseManifest.of(manifests, namespace);
    List<ReleaseManifest> pruned = live(session).stream().filter(old -> !ArgoRules.isHook(old)
        && wanted.stream().noneMatch(old::isSameObject) && !ArgoRules.hasOption(old, "Prune=false")).toList();
    try {
      run(session, SyncWave.plan(List.of("PreSync", ArgoRules.SYNC, "PostSync"), wanted, pruned));
    } catch (Refusal failure) {
      run(session, SyncWave.plan(List.of("SyncFail"), wanted, List.of()));
      deleteHooks(session, "HookFailed");
      throw failure;
    }
    deleteHooks(session, "HookSucceeded");
  }

  @Override
  public void uninstall(Session session) {
    runDeleteHooks(session, hooks("PreDelete"));
    SortedMap<Integer, List<ReleaseManifest>> waves = new TreeMap<>();
    for (ReleaseManifest member : live(session)) {
      if (!ArgoRules.outlivesApplication(member)) {
        waves.computeIfAbsent(ArgoRules.wave(member), _ -> new ArrayList<>()).add(member);
      }
    }
    BooleanSupplier gone = () -> true;
    for (List<ReleaseManifest> wave : waves.reversed().values()) {
      awaitGone(session, gone);
      gone = delete(session, wave);
    }
    if (!hooks("PostDelete").isEmpty()) {
      awaitGone(session, gone);
      runDeleteHooks(session, hooks("PostDelete"));
    }
  }

  /** It goes by the annotations that an object has now, which a controller may have changed. */
  private List<ReleaseManifest> live(Session session) {
    return tracked.stream().flatMap(member -> member.live(session).stream()).toList();
  }

  private List<ReleaseManifest> hooks(String phase) {
    return wanted.stream().filter(member -> ArgoRules.phases(member).contains(phase)).toList();
  }

  /** These have no waves, and no order. */
  private void runDeleteHooks(Session session, List<ReleaseManifest> hooks) {
    List<Address> started = new ArrayList<>();
    session.each(session.shuffled(hooks), hook -> started.add(apply(session, hook)));
    Readiness.await(session, started, session.waits().limit(), Readiness::of);
    awaitGone(session, deleteHooks(session, "HookSucceeded"));
  }

  private void run(Session session, List<SyncWave> waves) {
    for (int i = 0; i < waves.size(); i++) {
      boolean last = i == waves.size() - 1;
      BooleanSupplier gone = delete(session, waves.get(i).pruned());
      List<Address> awaited = new ArrayList<>();
      session.each(ReleaseManifest.racing(session, waves.get(i).applied()), member -> {
        Address address = apply(session, member);
        if (!last || ArgoRules.isHook(member)) {
          awaited.add(address);
        }
      });
      if (!last) {
        session.waits().sleep(WAVE_DELAY);
        awaitGone(session, gone);
      }
      Readiness.await(session, awaited, session.waits().limit(), Readiness::of);
    }
  }

  /** The deletes of a wave all race. Gives a test for all having gone. */
  private static BooleanSupplier delete(Session session, List<ReleaseManifest> members) {
    List<BooleanSupplier> gone = new ArrayList<>();
    session.each(session.shuffled(members), member -> gone.add(member.delete(session, Step.Cascade.FOREGROUND)));
    return () -> gone.stream().allMatch(BooleanSupplier::getAsBoolean);
  }

  private Address apply(Session session, ReleaseManifest member) {
    if (ArgoRules.isHook(member) && ArgoRules.isDeletedOn("BeforeHookCreation", member)) {
      awaitGone(session, member.delete(session, Step.Cascade.FOREGROUND));
    }
    Address address = member.address(session);
    boolean replaces = ArgoRules.hasOption(member, "Replace=true");
    if (replaces && isForced(member)) {
      awaitGone(session, member.delete(session, Step.Cascade.BACKGROUND));
    }
    Manifest placed = new Manifest(ManifestSteps.placed(member.object(), address), member.manifest().origin());
    if (address.key().name().isEmpty() || (replaces && session.read(address).isEmpty())) {
      address = member.create(session, member.object(), MANAGER);
    } else if (replaces) {
      new ManifestSteps(session).replace(new Step.Replace(List.of(placed), Optional.empty(), placed.origin()));
    } else {
      patch(session, member, placed);
    }
    ReleaseManifest named = member.named(address.key().name());
    tracked.removeIf(named::isSameObject);
    tracked.add(named);
    if (ArgoRules.isHook(member)) {
      hooksRun.add(named);
    }
    return address;
  }

  /** With force, an object that cannot be changed in place is made again. */
  private static void patch(Session session, ReleaseManifest member, Manifest placed) {
    boolean serverSide = ArgoRules.hasOption(member, "ServerSideApply=true");
    Step.Apply apply =
        new Step.Apply(List.of(placed), Optional.empty(), serverSide, Optional.of(MANAGER), serverSide,
            placed.origin());
    try {
      new ManifestSteps(session).apply(apply);
    } catch (Refusal refusal) {
      if (serverSide || !isForced(member) || !refusal.reason().equals("Invalid")) {
        throw refusal;
      }
      awaitGone(session, member.delete(session, Step.Cascade.BACKGROUND));
      new ManifestSteps(session).apply(apply);
    }
  }

  private static boolean isForced(ReleaseManifest member) {
    return ArgoRules.hasOption(member, "Force=true") && !member.holdsOthers();
  }

  private static void awaitGone(Session session, BooleanSupplier gone) {
    if (!session.waits().untilStored(gone, session.waits().limit())) {
      throw new Refusal("the sync waits for an object that was deleted, but has not gone");
    }
  }

  private BooleanSupplier deleteHooks(Session session, String occasion) {
    List<ReleaseManifest> spent = hooksRun.stream().filter(hook -> ArgoRules.isDeletedOn(occasion, hook)).toList();
    hooksRun.clear();
    return delete(session, spent);
  }
}
