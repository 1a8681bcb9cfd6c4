package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.Children;
import dev.kubesim.controllers.internal.workload.Scaler;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Backoff;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Result;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs each Job's Pods until enough have succeeded or too many have failed. */
public final class JobController {
  private static final int WORKERS = 5;
  private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
  /** As in Kubernetes, all but a new spec waits this long, so that one reconcile sees a burst of changes. */
  private static final Duration BATCH = Duration.ofSeconds(1);

  private final Informer jobs;
  private final Informer pods;
  private final Children children;
  private final JobSync.Tools tools;
  private final Controller<ObjectKey> controller;
  private final Controller<ObjectKey> strays;
  private final Map<String, JobSync.Memory> memories = new HashMap<>();

  private JobController(Manager manager) {
    this.jobs = manager.informer(Jobs.TYPE);
    this.pods = manager.informer(Pods.TYPE);
    this.children = new Children(jobs, pods);
    EventRecorder events = new EventRecorder(manager, "job-controller");
    this.tools =
        new JobSync.Tools(manager, new Scaler(manager, jobs, pods, events), new Finalizers(pods.store()), events);
    this.controller = new Controller<>(manager, WORKERS, BACKOFF, key -> {
      JsonObject job = jobs.store().get(key);
      return job == null || Jobs.ending(job).isPresent() || Jobs.isManagedElsewhere(job) ? null : job;
    }, (key, run) -> reconcile(run));
    this.strays = new Controller<>(manager, WORKERS, BACKOFF, key -> {
      JsonObject pod = pods.store().get(key);
      return pod != null && isStray(pod) ? pod : null;
    }, (key, run) -> tools.finalizers().remove(run, List.of(run.subject()),
        done -> run.finish(Result.doneIf(!done.isEmpty()))));
  }

  public static void start(Manager manager) {
    JobController self = new JobController(manager);
    self.jobs.store().onChange(self::jobChanged);
    self.children.enqueueOwnersOn(self.controller, BATCH);
    self.pods.store().onChange(change -> self.checkStray(change.object()));
    self.controller.startAfter(List.of(self.jobs, self.pods));
    self.strays.startAfter(List.of(self.jobs, self.pods));
  }

  private void jobChanged(Change change) {
    JsonObject job = change.object();
    JsonObject before = change.before();
    if (change.after() == null || Jobs.ending(job).isPresent()) {
      memories.remove(Metadata.uid(job));
      children.controlledBy(job).forEach(this::checkStray);
    } else if (before == null || Metadata.generation(before) != Metadata.generation(job)) {
      controller.enqueue(change.key());
    } else {
      controller.enqueueWithin(change.key(), BATCH);
    }
  }

  private void checkStray(JsonObject pod) {
    if (isStray(pod)) {
      strays.enqueue(ObjectKey.of(pod));
    }
  }

  /** Whether the Pod waits to be counted by a Job that never will. */
  private boolean isStray(JsonObject pod) {
    return tools.finalizers().holds(pod) && children.controllerOf(pod).map(jobs.store()::get)
        .filter(job -> Metadata.uid(job).equals(WorkloadSpecs.controllerUid(pod)))
        .filter(job -> Jobs.ending(job).isEmpty() || Jobs.isManagedElsewhere(job)).isEmpty();
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject job = reconcile.subject();
    JobSync.Memory memory = memories.computeIfAbsent(Metadata.uid(job), unused -> new JobSync.Memory());
    Optional<Duration> wait = tools.scaler().waitFor(job);
    if (wait.isPresent() || memory.isAheadOf(job)) {
      reconcile.finish(wait.<Result>map(Result.RequeueAfter::new).orElse(Result.DONE));
      return;
    }
    Set<String> tracked =
        children.controlledBy(job).stream().filter(tools.finalizers()::holds).map(Metadata::uid)
            .collect(Collectors.toSet());
    children.claim(reconcile, claimed -> {
      List<JsonObject> adopted = claimed.stream().filter(pod -> Metadata.controller(pod).isEmpty()).toList();
      if (adopted.isEmpty()) {
        new JobSync(tools, reconcile, new PodCounts(job, claimed, tracked), memory).run();
      } else {
        tools.finalizers().add(reconcile, adopted, done -> reconcile.finish(Result.doneIf(done)));
      }
    });
  }
}
