package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.trace.Leadership;
import dev.kubesim.engine.internal.world.WorldView;
import java.util.List;

/** What several checks work out from the trace. Each is up to date with an event before any check hears of it. */
public record Views(Leadership leadership, Activity activity, Meter meter, Inventory inventory,
    WorkloadHistory workloads) {

  /** Views that follow the run from now on. One that no check of this scenario can use stays empty. */
  public static Views following(WorldView world, List<Replica> replicas) {
    Leadership leadership = new Leadership();
    Activity activity = new Activity(world, replicas, leadership);
    Views views =
        new Views(leadership, activity, new Meter(world, activity), new Inventory(world), new WorkloadHistory(world));
    List.of(leadership, activity, views.meter).forEach(world.trace()::subscribe);
    if (Sight.USERS_CONTROLLER.isIn(world)) {
      world.trace().subscribe(views.inventory);
    }
    if (Sight.WORKLOAD_CONTROLLER.isIn(world)) {
      world.trace().subscribe(views.workloads);
    }
    return views;
  }
}
