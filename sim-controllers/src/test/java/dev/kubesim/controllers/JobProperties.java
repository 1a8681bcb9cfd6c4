package dev.kubesim.controllers;

import static dev.kubesim.controllers.JobManifests.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.job.Jobs;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 40, shrinking = ShrinkingMode.OFF)
class JobProperties {
  @Property(seed = "1")
  void staysWithinItsParallelismAndCountsEachPodOnce(@ForAll long seed) {
    Storm storm = new Storm(seed, false);
    TestCluster cluster = storm.cluster;
    int parallelism = 1 + storm.steps.below(3);
    int completions = 1 + storm.steps.below(6);
    boolean strict = storm.steps.chance(0.5);
    JsonObject job = cluster.create(job("report:1",
        "'parallelism': %d, 'completions': %d, 'backoffLimit': 99, 'completionMode': '%s', 'podReplacementPolicy': '%s'"
            .formatted(parallelism, completions, storm.steps.oneOf(List.of("Indexed", "NonIndexed")),
                strict ? "Failed" : "TerminatingOrFailed")));
    Set<String> created = new HashSet<>();
    cluster.server.onRevision(revision -> {
      List<JsonObject> pods = cluster.all("pods");
      pods.forEach(pod -> created.add(Metadata.uid(pod)));
      assertThat(pods).filteredOn(pod -> strict ? !Pods.isFinished(pod) : Pods.isActive(pod))
          .hasSizeLessThanOrEqualTo(parallelism);
    });
    for (int step = 0; step < 5; step++) {
      storm.blow();
      if (!cluster.all("pods").isEmpty()) {
        cluster.delete(storm.steps.oneOf(cluster.all("pods")));
      }
    }
    storm.settle();
    JsonObject status = cluster.current(job).object("status");
    assertThat(Conditions.holds(status, "Complete")).isTrue();
    assertThat(status.integer("succeeded", 0)).isEqualTo(completions);
    assertThat(status.integer("failed", 0)).isEqualTo(created.size() - completions);
    assertThat(cluster.all("pods")).noneMatch(Jobs::isTracked);
  }

  @Property(seed = "2")
  void endsAfterAnySuspendingAndResizingEvenWhenRepliesAreLost(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    boolean fails = storm.steps.chance(0.5);
    JsonObject job = storm.cluster.create(job(fails ? "report:fail" : "report:1", storm.steps.chance(0.5)
        ? "'completions': 4, 'backoffLimit': 2"
        : "'completions': 4, 'completionMode': 'Indexed', 'backoffLimitPerIndex': 1"));
    for (int step = 4; step >= 0; step--) {
      storm.blow();
      storm.cluster.patch(job, "{'spec': {'parallelism': %d, 'suspend': %b}}", 1 + storm.steps.below(3),
          step > 0 && storm.steps.chance(0.3));
    }
    storm.settle();
    assertThat(Jobs.ending(storm.cluster.current(job)).map(it -> it.text("type")))
        .contains(fails ? "Failed" : "Complete");
    assertThat(storm.cluster.all("pods")).allMatch(Pods::isFinished).noneMatch(Jobs::isTracked);
  }

  @Property(seed = "3", tries = 15)
  void aCronJobRunsEachTimeOnce(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    JsonObject cronJob =
        storm.cluster.create(CronJobTest.cronJob("* * * * *", "report:1", "'successfulJobsHistoryLimit': 1"));
    List<String> created = new ArrayList<>();
    storm.cluster.server.onRevision(revision -> {
      if (revision.type().equals(Jobs.TYPE) && revision.before() == null) {
        created.add(Metadata.name(Objects.requireNonNull(revision.after())));
      }
    });
    for (int step = 0; step < 12; step++) {
      storm.blow();
      storm.cluster.pass(20);
    }
    storm.cluster.patch(cronJob, "{'spec': {'suspend': true}}");
    storm.settle();
    assertThat(created).hasSizeGreaterThan(2).doesNotHaveDuplicates();
    assertThat(storm.cluster.names("jobs")).containsExactly(created.get(created.size() - 1));
    assertThat(storm.cluster.current(cronJob).object("status").has("active")).isFalse();
  }
}
