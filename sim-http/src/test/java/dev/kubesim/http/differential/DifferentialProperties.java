package dev.kubesim.http.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.http.Client;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** kubesim answers random requests as a real kube-apiserver does. docs/fidelity.md says how to run it. */
@Tag("differential")
class DifferentialProperties {
  private static final int REPEATS_PER_KIND = 4;

  private static Comparison comparison;
  private static long sequences;
  private static long requests;
  private static long successes;
  private static long events;

  @BeforeContainer
  static void connect() throws IOException, GeneralSecurityException {
    comparison = new Comparison(Client.ofRealServer());
  }

  @Provide
  Arbitrary<JsonObject> kinds() {
    return Arbitraries.of(Menu.ALL.array("kinds").objects());
  }

  @Provide
  Arbitrary<List<Long>> requestSeeds() {
    return Arbitraries.randomValue(Random::nextLong).list().ofMinSize(20).ofMaxSize(30);
  }

  @Property(seed = "1", shrinking = ShrinkingMode.OFF)
  void everyAnswerAndEventIsTheSame(@ForAll("kinds") JsonObject kind, @ForAll("requestSeeds") List<Long> seeds) {
    Optional<Comparison.Outcome> judged = comparison.play(kind, seeds);
    Assume.that(judged.isPresent());
    Comparison.Outcome outcome = judged.orElseThrow();
    sequences++;
    assertSame(outcome);
    requests += seeds.size();
    successes += outcome.real().stream().filter(step -> step.code() / 100 == 2).count();
    events += outcome.real().size() - seeds.size();
  }

  /** Each takes up to six real seconds, so all are played at once. */
  @Example
  void aRepeatedApplyMakesARevisionInBothOrInNeither() throws InterruptedException, ExecutionException {
    List<JsonObject> kinds = Menu.ALL.array("kinds").objects();
    List<Callable<Comparison.Outcome>> repeats = new ArrayList<>();
    for (int i = 0; i < REPEATS_PER_KIND * kinds.size(); i++) {
      int seed = i;
      repeats.add(() -> comparison.repeat(kinds.get(seed % kinds.size()), seed));
    }
    ExecutorService players = Executors.newCachedThreadPool();
    try {
      for (Future<Comparison.Outcome> played : players.invokeAll(repeats)) {
        assertSame(played.get());
      }
    } finally {
      players.shutdownNow();
    }
  }

  private static void assertSame(Comparison.Outcome outcome) {
    int differs = outcome.firstDifference();
    assertThat(differs)
        .as(() -> "after " + outcome.real().subList(0, differs) + "\nreal:    " + outcome.real().get(differs)
            + "\nkubesim: " + outcome.simulated().get(differs))
        .isNegative();
  }

  @AfterContainer
  static void mostRequestsSucceeded() {
    System.out.printf("%d sequences: %d requests, %d successful, and %d watch events%n", sequences, requests, successes,
        events);
    assertThat(successes).isGreaterThan(requests / 2);
  }
}
