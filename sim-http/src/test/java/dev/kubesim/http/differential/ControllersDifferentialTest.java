package dev.kubesim.http.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.http.Client;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * After each of the same random steps, the built-in controllers settle as Kubernetes' do. docs/fidelity.md says how to
 * run it. A real cluster takes seconds over a step, so many sequences are played at once, each in a namespace.
 */
@Tag("differential")
class ControllersDifferentialTest {
  private static final int AT_ONCE = 100;

  @Test
  void everySettledObjectIsTheSame() throws Exception {
    String prefix = "d" + Long.toString(System.currentTimeMillis(), 36) + "-";
    int first = Integer.getInteger("first", 0);
    List<Sequence> sequences = IntStream.range(first, first + Integer.getInteger("sequences", 200))
        .mapToObj(number -> new Sequence(number, prefix)).toList();
    List<String> differences = new ArrayList<>();
    ExecutorService players = Executors.newFixedThreadPool(AT_ONCE);
    try (RealSite real = new RealSite(Client.ofRealServer())) {
      for (Future<Optional<String>> played : sequences.stream().map(it -> players.submit(() -> it.play(real)))
          .toList()) {
        played.get().ifPresent(differences::add);
      }
    } finally {
      players.shutdownNow();
    }
    System.out.printf("%d sequences of %d steps, %d with a difference; %d steps matched only under another timing%n",
        sequences.size(), Sequence.STEPS, differences.size(), sequences.stream().mapToInt(Sequence::races).sum());
    assertThat(String.join("\n\n", differences)).isEmpty();
  }
}
