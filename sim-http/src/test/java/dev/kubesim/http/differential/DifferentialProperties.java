package dev.kubesim.http.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.http.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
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
  private static Comparison comparison;
  private static long requests;
  private static long successes;
  private static long events;

  @BeforeContainer
  static void connect() throws IOException, GeneralSecurityException {
    String kubeconfig = System.getProperty("real.kubeconfig", "");
    String certificate = System.getProperty("real.certificate", "");
    assertThat(kubeconfig).as("-Dreal.kubeconfig, which names the server to compare with").isNotEmpty();
    comparison = new Comparison(
        Client.of(Path.of(kubeconfig), certificate.isEmpty() ? new byte[0] : Files.readAllBytes(Path.of(certificate))));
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
    Comparison.Outcome outcome = comparison.play(kind, seeds);
    assertSame(outcome);
    requests += seeds.size();
    successes += outcome.real().stream().filter(step -> step.code() / 100 == 2).count();
    events += outcome.real().size() - seeds.size();
  }

  /** Each try waits for up to six real seconds. */
  @Property(seed = "1", tries = 30, shrinking = ShrinkingMode.OFF)
  void aRepeatedApplyMakesARevisionInBothOrInNeither(@ForAll("kinds") JsonObject kind, @ForAll long seed) {
    assertSame(comparison.repeat(kind, seed));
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
    System.out.printf("%d requests, %d successful, and %d watch events%n", requests, successes, events);
    assertThat(successes).isGreaterThan(requests / 2);
  }
}
