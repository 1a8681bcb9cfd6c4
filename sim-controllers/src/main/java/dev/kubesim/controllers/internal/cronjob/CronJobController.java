package dev.kubesim.controllers.internal.cronjob;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.controllers.internal.job.Jobs;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.workload.Children;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import java.util.List;

/** Creates each CronJob's Jobs when they are due, and deletes the old ones. */
public final class CronJobController {
  public static final ResourceType TYPE = new ResourceType("batch", "v1", "CronJob", "cronjobs", true);

  private CronJobController() {}

  public static void start(Manager manager) {
    Informer cronJobs = manager.informer(TYPE);
    Informer jobs = manager.informer(Jobs.TYPE);
    Children children = new Children(cronJobs, jobs);
    EventRecorder events = new EventRecorder(manager, "cronjob-controller");
    Controller<ObjectKey> controller = new Controller<>(manager, 5, cronJobs.store()::get, (key, reconcile) -> {
      reconcile.cacheRead(jobs);
      new CronJobSync(reconcile, children.controlledBy(reconcile.subject()), new ReconcileClock(manager), events).run();
    });
    cronJobs.store().onChange(change -> controller.enqueue(change.key()));
    jobs.store().onChange(change -> children.controllerOf(change.object()).ifPresent(controller::enqueue));
    controller.startAfter(List.of(cronJobs, jobs));
  }
}
