package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.CronSyntax;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.ZoneId;
import java.util.List;

/** Checks Jobs and CronJobs. */
public final class JobRules {
  private static final int LONGEST_CRON_JOB_NAME = 52;

  private JobRules() {}

  public static void job(ValidatedField job) {
    ValidatedField spec = job.at("spec");
    spec(spec);
    ValidatedField selector = spec.at("selector");
    if (!selector.isPresent()) {
      selector.required("");
      WorkloadRules.mismatch(spec.at("template"));
    } else if (MetadataRules.selector(selector)) {
      WorkloadRules.selects(selector.object(), spec.at("template"));
      if (!spec.at("manualSelector").isTrue()) {
        generatedSelector(job);
      }
    }
    String lastHost = Metadata.name(job.object()) + "-" + (spec.at("completions").integer() - 1);
    if (isIndexed(spec) && spec.at("completions").integer() > 0 && !NameRules.dnsLabel(lastHost).isEmpty()) {
      job.at("metadata").at("name").invalid("will not able to create pod with invalid DNS label: " + lastHost);
    }
    if (job.isUpdate()) {
      update(spec, job.oldObject());
    }
  }

  private static void generatedSelector(ValidatedField job) {
    ValidatedField labels = job.at("spec").at("template").at("metadata").at("labels");
    JsonObject.Builder generated = JsonObject.builder();
    for (String prefix : List.of("", "batch.kubernetes.io/")) {
      generated.put(prefix + "controller-uid", Metadata.uid(job.object())).put(prefix + "job-name",
          Metadata.name(job.object()));
    }
    JsonObject expected = generated.build();
    for (String key : expected.names()) {
      if (labels.key(key).require() && !labels.key(key).text().equals(expected.text(key))) {
        labels.key(key).holding(labels.value()).invalid("must be '" + expected.text(key) + "'");
      }
    }
    if (!LabelSelector.of(job.at("spec").at("selector").object()).matches(expected)) {
      job.at("spec").at("selector").invalid("`selector` not auto-generated");
    }
  }

  private static void spec(ValidatedField spec) {
    List.of("parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished",
        "backoffLimitPerIndex", "maxFailedIndexes").forEach(name -> spec.at(name).nonNegative());
    spec.at("completionMode").oneOf("NonIndexed", "Indexed");
    JobPolicyRules.validate(spec);
    if (spec.has("managedBy")) {
      spec.at("managedBy").require(ClassRules::domainPath);
    }
    spec.at("podReplacementPolicy")
        .oneOf(spec.has("podFailurePolicy") ? new String[]{"Failed"} : new String[]{"Failed", "TerminatingOrFailed"});
    PodRules.template(spec.at("template"));
    ValidatedField restart = spec.at("template").at("spec").at("restartPolicy");
    if (restart.text().equals("Always")) {
      restart.required("valid values: \"OnFailure\", \"Never\"");
    } else if (spec.has("podFailurePolicy") && restart.text().equals("OnFailure")) {
      restart.invalid("only \"Never\" is supported when podFailurePolicy is specified");
    } else {
      restart.oneOf("OnFailure", "Never");
    }
  }

  private static boolean isIndexed(ValidatedField spec) {
    return spec.at("completionMode").text().equals("Indexed");
  }

  private static void update(ValidatedField spec, JsonObject old) {
    List.of("selector", "completionMode", "podFailurePolicy", "backoffLimitPerIndex", "managedBy", "successPolicy")
        .forEach(name -> spec.at(name).immutable());
    ValidatedField completions = spec.at("completions");
    if (!isIndexed(spec)) {
      completions.immutable();
    } else if (completions.isChanged() && completions.integer() != spec.at("parallelism").integer()) {
      completions.invalid("can only be modified in tandem with spec.parallelism");
    }
    ValidatedField template = spec.at("template");
    boolean neverStarted = old.object("spec").flag("suspend") && !old.object("status").has("startTime");
    (neverStarted ? template.holding(unplaced(template.object())).formerly(unplaced(template.oldObject())) : template)
        .immutable();
  }

  /** A Job that has never run may still be told where to. */
  private static JsonObject unplaced(JsonObject template) {
    return template.object("spec").without("nodeSelector").without("tolerations").without("affinity")
        .without("schedulingGates");
  }

  public static void cronJob(ValidatedField cronJob) {
    ValidatedField spec = cronJob.at("spec");
    if (Metadata.name(cronJob.object()).length() > LONGEST_CRON_JOB_NAME) {
      cronJob.at("metadata").at("name").invalid("must be no more than " + LONGEST_CRON_JOB_NAME + " characters");
    }
    if (spec.at("schedule").require()) {
      spec.at("schedule").check(CronSyntax::problems);
    }
    if (spec.has("timeZone") && !ZoneId.getAvailableZoneIds().contains(spec.at("timeZone").text())) {
      spec.at("timeZone").invalid("unknown time zone " + spec.at("timeZone").text());
    }
    spec.at("concurrencyPolicy").oneOf("Allow", "Forbid", "Replace");
    List.of("startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit")
        .forEach(name -> spec.at(name).nonNegative());
    ValidatedField job = spec.at("jobTemplate").at("spec");
    spec(job);
    if (job.has("selector")) {
      job.at("selector").invalid("`selector` will be auto-generated");
    }
    if (job.at("manualSelector").isTrue()) {
      job.at("manualSelector").unsupported(List.of("nil", "false"));
    }
  }
}
