package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.internal.shared.CronSchedule;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronJobTest {
  private final TestCluster cluster = TestCluster.running();

  static JsonObject cronJob(String schedule, String image, String specFields) {
    return named("batch/v1", "CronJob", "tick").with("spec", json("{%s}", specFields).with("schedule", schedule)
        .withPath(JobManifests.spec(image, "Never", ""), "jobTemplate", "spec"));
  }

  @Test
  void namesEachJobAfterItsMinuteAndKeepsTheLastThree() {
    long minute = cluster.loop.instant().getEpochSecond() / 60;
    JsonObject cronJob = cluster.create(cronJob("*/2 * * * *", "report:1", ""));
    cluster.pass(630);
    assertThat(cluster.names("jobs")).containsExactly("tick-" + (minute + 6), "tick-" + (minute + 8),
        "tick-" + (minute + 10));
    assertThat(cluster.all("pods")).hasSize(3);
    assertThat(cluster.current(cronJob).object("status").names()).containsOnly("lastScheduleTime",
        "lastSuccessfulTime");
    assertThat(cluster.events(cronJob)).startsWith(
        "cronjob-controller SuccessfulCreate: Created job tick-" + (minute + 2),
        "cronjob-controller SawCompletedJob: Saw completed job: tick-" + (minute + 2) + ", condition: Complete");
  }

  @ParameterizedTest
  @CsvSource({"Allow, 3, 1", "Forbid, 1, 1", "Replace, 1, 3"})
  void followsItsConcurrencyPolicy(String policy, int jobs, int firstMinute) {
    long minute = cluster.loop.instant().getEpochSecond() / 60;
    cluster.create(cronJob("* * * * *", "report:unready", "'concurrencyPolicy': '" + policy + "'"));
    cluster.pass(190);
    assertThat(cluster.names("jobs")).hasSize(jobs).startsWith("tick-" + (minute + firstMinute));
  }

  @ParameterizedTest
  @CsvSource({"600, 0", "3000, 1"})
  void afterASuspensionOnlyTheLastTimeRunsAndOnlyWithinItsDeadline(int deadline, int jobs) {
    JsonObject cronJob =
        cluster.create(cronJob("@hourly", "report:1", "'suspend': true, 'startingDeadlineSeconds': " + deadline));
    cluster.pass(5 * 3600 + 1800);
    assertThat(cluster.timers.pending()).as("callbacks pending").isZero();
    cluster.patch(cronJob, "{'spec': {'suspend': false}}");
    cluster.pass(10);
    assertThat(cluster.all("jobs")).hasSize(jobs);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      5/20 * * * *       | UTC              | 2030-01-01T00:25:00Z | 2030-01-01T00:45:00Z
      0 0 13 * fri       | UTC              | 2030-01-01T00:00:00Z | 2030-01-04T00:00:00Z
      0 0 ? feb-mar/1 0  | UTC              | 2030-01-01T00:00:00Z | 2030-02-03T00:00:00Z
      0 0 29 2 *         | UTC              | 2030-01-01T00:00:00Z | 2032-02-29T00:00:00Z
      0 9 * * *          | Asia/Kolkata     | 2030-01-01T00:00:00Z | 2030-01-01T03:30:00Z
      30 2 * * *         | America/New_York | 2030-03-10T00:00:00Z | 2030-03-11T06:30:00Z
      @weekly            | UTC              | 2030-01-01T00:00:00Z | 2030-01-06T00:00:00Z
      @every 1.5h30s     | UTC              | 2030-01-01T00:00:00Z | 2030-01-01T01:30:30Z
      """)
  void findsTheNextTime(String text, ZoneId zone, Instant start, Instant next) {
    CronSchedule schedule = CronSchedule.parse(text, zone);
    assertThat(schedule.next(start)).contains(next);
    assertThat(schedule.latest(start, next.plusSeconds(59))).contains(next);
    assertThat(schedule.latest(start, next.minusSeconds(1))).isEmpty();
  }

  @Test
  void saysSoIfTheScheduleNeverComes() {
    JsonObject cronJob = cluster.create(cronJob("0 0 30 2 *", "report:1", ""));
    cluster.pass(1);
    assertThat(cluster.events(cronJob)).singleElement().asString().startsWith("cronjob-controller InvalidSchedule");
  }
}
