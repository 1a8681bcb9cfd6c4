package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.workload.Scaler;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One reconcile of a Job: it creates or deletes Pods, and then accounts for them. */
final class JobSync {
  private final Tools tools;
  private final Reconcile reconcile;
  private final PodCounts tally;
  private final Memory memory;
  private final ReconcileClock agenda;
  private final List<Runnable> pendingEvents = new ArrayList<>();
  private JsonObject job;
  private boolean trouble;

  /** What all reconciles share. */
  record Tools(Manager manager, Scaler scaler, Finalizers finalizers, EventRecorder events) {}

  /** What the controller remembers of one Job. */
  static final class Memory {
    private final Retries retries = new Retries();
    private long writtenVersion;

    /** A status that is older than the Pods' finalizers would miss Pods that have been counted, and run them again. */
    boolean isAheadOf(JsonObject cached) {
      return Metadata.resourceVersion(cached) < writtenVersion;
    }
  }

  JobSync(Tools tools, Reconcile reconcile, PodCounts tally, Memory memory) {
    this.tools = tools;
    this.reconcile = reconcile;
    this.tally = tally;
    this.memory = memory;
    this.agenda = new ReconcileClock(tools.manager());
    this.job = tally.job;
  }

  void run() {
    memory.retries.note(tally.newlyEnded);
    Optional<JobOutcome> fate = JobOutcome.sealedFor(tally, agenda);
    if (fate.isPresent()) {
      change(new PodChanges(List.of(), tally.active), ledger -> account(ledger, fate));
      return;
    }
    PodChanges staffing = Metadata.isBeingDeleted(job) ? PodChanges.NONE : PodChanges.of(tally, memory.retries, agenda);
    // A Pod that is merely surplus loses its finalizer first, so that it is not counted as a failure.
    tools.finalizers().remove(reconcile, staffing.victims(), released -> {
      trouble = released.size() < staffing.victims().size();
      change(new PodChanges(staffing.newPods(), released), this::carryOn);
    });
  }

  private void change(PodChanges staffing, Consumer<NextStatus> then) {
    tools.scaler().change(reconcile, staffing.newPods(), staffing.victims(), failure -> {
      if (failure.isPresent() && !staffing.victims().isEmpty()) {
        reconcile.finish(Result.FAILED);
        return;
      }
      trouble |= failure.isPresent();
      then.accept(
          new NextStatus(tally, staffing.victims(), failure.isPresent() ? 0 : staffing.newPods().size(),
              agenda.stamp()));
    });
  }

  private void carryOn(NextStatus ledger) {
    JsonObject spec = job.object("spec");
    if (!ledger.hasActivePods() && tally.succeeded() >= spec.integer("completions", 1)) {
      account(ledger, Optional.of(JobOutcome.COMPLETED));
      return;
    }
    boolean suspend = spec.flag("suspend");
    if (!trouble && !Metadata.isBeingDeleted(job) && ledger.suspended(suspend)) {
      pendingEvents.add(() -> tools.events().normal(job, suspend ? "Suspended" : "Resumed",
          suspend ? "Job suspended" : "Job resumed"));
    }
    account(ledger, Optional.empty());
  }

  private void account(NextStatus ledger, Optional<JobOutcome> fate) {
    List<JsonObject> done = ledger.note(fate);
    write(ledger.status(), () -> tools.finalizers().remove(reconcile, done, released -> {
      trouble |= released.size() < done.size();
      ledger.released(released);
      if (fate.isPresent() && ledger.end(fate.get())) {
        pendingEvents.add(() -> ended(fate.get()));
      }
      write(ledger.status(), () -> reconcile.finish(trouble ? Result.FAILED : agenda.result()));
    }));
  }

  private void ended(JobOutcome fate) {
    if (fate.success()) {
      tools.events().normal(job, "Completed", "Job completed");
    } else {
      tools.events().warning(job, fate.reason(), fate.message());
    }
  }

  private void write(JsonObject status, Runnable then) {
    if (status.equals(job.object("status"))) {
      then.run();
      return;
    }
    reconcile.client().send(Requests.updateStatus(Jobs.TYPE, job, status), reply -> {
      if (!reply.ok()) {
        reconcile.finishAfter(reply);
        return;
      }
      job = reply.body();
      memory.writtenVersion = Metadata.resourceVersion(job);
      pendingEvents.forEach(Runnable::run);
      pendingEvents.clear();
      then.run();
    });
  }
}
