package dev.kubesim.reports.internal;

import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Explored;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.FailureGroup;
import dev.kubesim.engine.result.Figure;
import dev.kubesim.engine.result.Health;
import dev.kubesim.engine.result.Observations;
import dev.kubesim.engine.result.Recording;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.SearchCoverage;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.FaultKind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Results built by hand, which pin the formats and not what any run does. */
final class Findings {
  private static final Plan PLAN = new Plan(0x8f3a21c7L, List.of(), List.of());
  private static final String DIGEST = "0123456789abcdef";

  private Findings() {}

  static Finding held() {
    return finding("scale-up", new Verdict.Held(), 200, List.of("the fault \"failover\" never fired"), "");
  }

  static Finding inconclusive() {
    return finding("spins", new Verdict.Inconclusive("thread \"main\" of shop-0 is spinning",
        "\tat com.example.Shop.spin(Shop.java:12)\n\tat com.example.Shop.main(Shop.java:5)"), 1, List.of(), "");
  }

  /** Each text names its own place. It tells no story: reports of real failures are tested with the scenarios. */
  static Finding violated() {
    List<Failure.Line> story = List.of(line(10, "who", "what", "note"));
    Failure failure = new Failure("expectations", "what was expected", "what was found", "", story, null,
        new Failure.Hint("the cause.", "the fix."), recording(story, "logged"), PLAN, 0, DIGEST, null);
    return finding("scale-up", new Verdict.Violated(failure), 37, List.of(), "target/kubesim/scale-up.json");
  }

  /** Has {@code text} wherever a user or a controller can put some, and nothing that is optional. */
  static Finding violatedWith(String text) {
    List<Failure.Line> story = List.of(line(1, text, text, text));
    Failure failure =
        new Failure(text, text, text, "", story, null, null, recording(story, text), PLAN, 0, DIGEST, null);
    return finding(text, new Verdict.Violated(failure), 1, List.of(text), "it's here/a.json");
  }

  private static Recording recording(List<Failure.Line> story, String logged) {
    return new Recording(
        IntStream.range(0, story.size()).mapToObj(i -> new Recording.Moment(i + 1, story.get(i), logged,
            Recording.Sort.STEP, false, "", "", 0, 0,
            List.of(), null, List.of())).toList(),
        List.of(), List.of(), List.of(), List.of(),
        List.of(line(10, "shop-0", logged, "")));
  }

  private static Health health() {
    Health.Access creates = new Health.Access("shop", "", "pods", "create");
    return new Health(2, Duration.ofMinutes(2),
        new TreeMap<>(Map.of(Figure.RECONCILES, new Health.Amount(5, 3), Figure.QUEUE_WAIT,
            new Health.Amount(3e9, 2_000_000_000L))),
        new TreeMap<>(Map.of(creates, new Health.Amount(7, 4))), new TreeSet<>(List.of(creates)));
  }

  private static Failure.Line line(long millis, String who, String what, String note) {
    return new Failure.Line(Duration.ofMillis(millis), who, what, note);
  }

  private static Finding finding(String name, Verdict verdict, int runs, List<String> warnings, String replayFile) {
    Observations coverage = new Observations(1, 1, new TreeSet<>(List.of(FaultKind.WATCH_DELAY, FaultKind.CRASH)),
        new TreeSet<>(List.of("expectations", "settles")), new TreeSet<>(), new TreeSet<>(), new TreeMap<>(),
        health(), Explored.NONE);
    return new Finding(
        new ScenarioResult(name, verdict, runs, 200, PLAN.seed(), verdict instanceof Verdict.Inconclusive ? "" : DIGEST,
            coverage, new SearchCoverage(runs, runs, 12, 41),
            verdict instanceof Verdict.Violated(var failure)
                ? List.of(new FailureGroup(failure, runs, PLAN.seed(), 1))
                : List.of(),
            List.of("single-leader"), warnings, Duration.ofMillis(2340)),
        Map.of(DIGEST, Path.of(replayFile)));
  }
}
