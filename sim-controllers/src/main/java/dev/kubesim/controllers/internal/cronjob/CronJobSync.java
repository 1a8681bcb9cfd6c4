package dev.kubesim.controllers.internal.cronjob;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.internal.shared.CronSchedule;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.job.Jobs;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One reconcile of a CronJob. A Job is named after its time, so no crash or stale cache can create it twice. */
final class CronJobSync {
  private static final String SCHEDULED = "batch.kubernetes.io/cronjob-scheduled-timestamp";
  private static final int MOST_MISSED = 100;

  private final Reconcile reconcile;
  private final JsonObject cronJob;
  private final JsonObject spec;
  private final ZoneId zone;
  private final List<JsonObject> jobs;
  private final ReconcileClock agenda;
  private final EventRecorder events;
  /** References to Jobs. */
  private final List<JsonObject> active;
  private JsonObject status;
  private boolean trouble;

  CronJobSync(Reconcile reconcile, List<JsonObject> jobs, ReconcileClock agenda, EventRecorder events) {
    this.reconcile = reconcile;
    this.cronJob = reconcile.subject();
    this.spec = cronJob.object("spec");
    this.zone = spec.has("timeZone") ? ZoneId.of(spec.text("timeZone")) : ZoneOffset.UTC;
    this.jobs = jobs;
    this.agenda = agenda;
    this.events = events;
    this.status = cronJob.object("status");
    this.active = new ArrayList<>(status.array("active").objects());
  }

  void run() {
    jobs.forEach(job -> Jobs.ending(job).ifPresent(ending -> sawEnd(job, ending.text("type"))));
    // One that has a schedule's annotation is this controller's own, and the cache of CronJobs is behind.
    jobs.stream().filter(job -> Jobs.ending(job).isEmpty() && !WorkloadSpecs.annotations(job).has(SCHEDULED))
        .forEach(job -> events.warning(cronJob, "UnexpectedJob",
            "Saw a job that the controller did not create or forgot: " + Metadata.name(job)));
    List<JsonObject> old = Stream.concat(beyondHistory("Complete", "successfulJobsHistoryLimit"),
        beyondHistory("Failed", "failedJobsHistoryLimit")).toList();
    delete(old, () -> dropMissing(() -> due().ifPresentOrElse(this::start, this::report)));
  }

  private void sawEnd(JsonObject job, String type) {
    if (active.removeIf(it -> it.text("uid").equals(Metadata.uid(job)))) {
      events.normal(cronJob, "SawCompletedJob", "Saw completed job: " + Metadata.name(job) + ", condition: " + type);
    }
    String completed = job.object("status").text("completionTime");
    if (completed.compareTo(status.text("lastSuccessfulTime")) > 0) {
      status = status.with("lastSuccessfulTime", completed);
    }
  }

  private Stream<JsonObject> beyondHistory(String type, String limit) {
    return jobs.stream().filter(job -> Conditions.holds(job.object("status"), type))
        .sorted(Comparator.<JsonObject, String>comparing(job -> job.object("status").text("startTime"))
            .thenComparing(Metadata::name).reversed())
        .skip(spec.integer(limit, Integer.MAX_VALUE)).filter(job -> !Metadata.isBeingDeleted(job))
        .map(Requests::referenceTo);
  }

  private void delete(List<JsonObject> references, Runnable then) {
    JsonObject options = JsonObject.EMPTY.with("propagationPolicy", "Background");
    reconcile.client()
        .sendAll(references.stream().map(it -> ApiRequest.delete(path(it.text("name")), options)).toList(), replies -> {
          for (int i = 0; i < replies.size(); i++) {
            Reply reply = replies.get(i);
            if (reply.ok()) {
              events.normal(cronJob, "SuccessfulDelete", "Deleted job " + references.get(i).text("name"));
            }
            if (reply.okOrGone()) {
              active.remove(references.get(i));
            } else {
              events.warning(cronJob, "FailedDelete", "Deleted job: " + reply.message());
              trouble = true;
            }
          }
          then.run();
        });
  }

  /** The cache may just not show an active Job yet, so the server is asked. */
  private void dropMissing(Runnable then) {
    List<JsonObject> unseen =
        active.stream().filter(it -> jobs.stream().noneMatch(job -> Metadata.uid(job).equals(it.text("uid")))).toList();
    reconcile.client().sendAll(unseen.stream().map(it -> ApiRequest.get(path(it.text("name")))).toList(), replies -> {
      for (int i = 0; i < replies.size(); i++) {
        trouble |= !replies.get(i).okOrGone();
        if (replies.get(i).notFound() && active.remove(unseen.get(i))) {
          events.normal(cronJob, "MissingJob", "Active job went missing: " + unseen.get(i).text("name"));
        }
      }
      then.run();
    });
  }

  /** The latest time that has come and had no Job. It also asks to be run again at the next. */
  private Optional<Instant> due() {
    if (spec.flag("suspend") || Metadata.isBeingDeleted(cronJob)) {
      return Optional.empty();
    }
    CronSchedule schedule = CronSchedule.parse(spec.text("schedule"), zone);
    Instant now = agenda.now();
    Instant since = Timestamps.parse(status.text("lastScheduleTime"))
        .or(() -> Timestamps.parse(cronJob.object("metadata").text("creationTimestamp"))).orElse(now);
    Optional<Instant> latest = schedule.latest(since, now);
    schedule.next(latest.orElse(since)).ifPresentOrElse(agenda::reached,
        () -> events.warning(cronJob, "InvalidSchedule", "invalid schedule: " + spec.text("schedule")
            + " : time difference between two schedules is less than 1 second"));
    if (spec.has("startingDeadlineSeconds")) {
      return latest
          .filter(time -> Duration.between(time, now).toSeconds() < spec.integer("startingDeadlineSeconds", 0));
    }
    if (Stream
        .iterate(schedule.next(since), time -> time.filter(now::isAfter).isPresent(),
            time -> time.flatMap(schedule::next))
        .limit(MOST_MISSED + 1).count() > MOST_MISSED) {
      events.warning(cronJob, "TooManyMissedTimes",
          "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew");
    }
    return latest;
  }

  private void start(Instant time) {
    String name = Metadata.name(cronJob) + "-" + time.getEpochSecond() / 60;
    String policy = spec.text("concurrencyPolicy");
    if (active.stream().anyMatch(it -> it.text("name").equals(name))) {
      report();
    } else if (policy.equals("Forbid") && (!active.isEmpty() || hasForgottenJob(name))) {
      events.normal(cronJob, "JobAlreadyActive",
          "Not starting job because prior execution is running and concurrency policy is Forbid");
      report();
    } else {
      delete(policy.equals("Replace") ? List.copyOf(active) : List.of(), () -> create(name, time));
    }
  }

  /** A scheduled Job that is running, though the status write that named it was lost. */
  private boolean hasForgottenJob(String next) {
    return jobs.stream().anyMatch(job -> Jobs.ending(job).isEmpty() && !Metadata.isBeingDeleted(job)
        && WorkloadSpecs.annotations(job).has(SCHEDULED) && !Metadata.name(job).equals(next));
  }

  private void create(String name, Instant time) {
    if (trouble) {
      report();
      return;
    }
    JsonObject template = spec.object("jobTemplate");
    JsonObject job = WorkloadSpecs.newChild(Jobs.TYPE, cronJob).with("spec", template.object("spec"));
    job = job.with("metadata", job.object("metadata").with("name", name).with("labels", Metadata.labels(template))
        .with("annotations", WorkloadSpecs.annotations(template).with(SCHEDULED,
            DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone)))));
    reconcile.client().send(ApiRequest.post(Jobs.TYPE.path(Metadata.namespace(cronJob)), job), reply -> {
      if (reply.conflict()) {
        reconcile.client().send(ApiRequest.get(path(name)), found -> started(found, time));
        return;
      }
      if (reply.ok()) {
        events.normal(cronJob, "SuccessfulCreate", "Created job " + name);
      } else if (!reply.hasCause("NamespaceTerminating")) {
        events.warning(cronJob, "FailedCreate", "Error creating job: " + reply.message());
      }
      started(reply, time);
    });
  }

  private void started(Reply job, Instant time) {
    trouble = !job.ok();
    if (job.ok() && WorkloadSpecs.controllerUid(job.body()).equals(Metadata.uid(cronJob))) {
      active.add(Requests.referenceTo(job.body()));
      status = status.with("lastScheduleTime", Timestamps.format(time));
    }
    report();
  }

  private void report() {
    JsonObject next = status.withOptional("active", active.isEmpty() ? null : JsonArray.copyOf(active));
    if (next.equals(cronJob.object("status"))) {
      reconcile.finish(trouble ? Result.FAILED : agenda.result());
    } else {
      reconcile.client().send(Requests.updateStatus(CronJobController.TYPE, cronJob, next),
          reply -> reconcile.finish(trouble ? Result.FAILED : agenda.resultAfter(reply)));
    }
  }

  private String path(String jobName) {
    return Requests.path(Jobs.TYPE, new ObjectKey(Metadata.namespace(cronJob), jobName));
  }
}
