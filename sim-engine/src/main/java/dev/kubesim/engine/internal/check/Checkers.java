package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;

/** Every check there is. */
public final class Checkers {
  private Checkers() {}

  /** Where several break at once, the first is the verdict. So those that name a cause come before the scenario's. */
  public static List<Checker> all(WorldView world, Notes notes, List<Replica> replicas, Views views,
      ScenarioChecks own) {
    Inventory inventory = views.inventory();
    ExpectedFailures expected = new ExpectedFailures(world, notes);
    List<Checker> all = new ArrayList<>();
    all.add(own);
    all.add(new Deadlocks(world, notes));
    all.add(new DataRaces());
    all.add(new UncaughtExceptions(world, notes));
    all.add(new ExpectationsCheck(world, notes));
    all.add(new SingleLeader(world, notes, views.leadership()));
    all.add(new PodLimits(world, notes, views.workloads()));
    all.add(new RolloutBounds(world, notes, views.workloads()));
    all.add(new StaleDeletes(world, notes, inventory));
    all.add(new CacheConvergence(world, notes, replicas));
    all.add(new UnfinishedDeletions(notes, inventory, own, expected));
    all.add(new UncollectedChildren(world, inventory));
    all.add(new SurplusPods(world, notes, inventory));
    all.add(new ObservedGenerations(world, notes, inventory, expected));
    all.add(new Fights(world, notes));
    all.add(new CrashLoops(world, notes));
    all.add(new FailedReconciles(world, notes, inventory, own, expected));
    all.add(new RefusedWrites(world, notes, expected));
    all.add(new CaughtExceptions(world, notes, inventory, replicas, expected));
    all.add(new Permissions(world, notes));
    all.add(new HotLoops(world, notes, views.activity()));
    all.add(own.always());
    all.add(own.eventually());
    all.add(new StatusCounts(world, notes, views.workloads()));

    // These only advise and warn.
    all.add(expected);
    all.add(new Advisor(world, notes, inventory, views.activity()));
    all.add(new ConflictAdvisor(world, notes));
    all.add(new ResyncAdvisor(notes, views.activity()));
    all.add(new Unmodelled(notes));
    all.add(new MissingAddresses(world, notes, views.activity()));
    all.add(new ServerGaps(notes::warn, world.actors()::isUsers));
    all.add(new Unused(world, notes));
    return all;
  }

  /**
   * The comparisons of one run with fault-free ones.
   *
   * @param faulted whether any fault fired in it
   * @param everyStepWaited whether the cluster settled between its steps
   */
  public static List<Comparison> comparisons(Scenario scenario, boolean faulted, boolean everyStepWaited) {
    Comparison endState = new SameEndState(scenario, faulted, everyStepWaited);
    return scenario.ignored().containsAll(List.of(BuiltinCheck.LEAKED_CHILDREN, BuiltinCheck.DUPLICATE_CHILDREN))
        ? List.of(endState)
        : List.of(new SurplusChildren(), endState);
  }
}
