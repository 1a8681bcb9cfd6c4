package dev.kubesim.engine.internal.check;

import static dev.kubesim.engine.internal.run.TestRuns.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.run.Widgets;
import dev.kubesim.engine.internal.trace.Compared;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EndStateTest {
  private static EndState after(String steps) {
    return run(Widgets.scenario("steps: [" + Widgets.CREATE + ", " + Widgets.CREATE.replace("name: w", "name: other")
        + ", " + Widgets.CREATE.replace("name: w", "name: gone") + ", {delete: {target: widget/gone}}" + steps + "]"))
        .endState();
  }

  private static Stream<String> selected(Compared compared) {
    return Stream.of("w", "other", "gone").filter(name -> compared.has(Widgets.WIDGETS,
        JsonObject.EMPTY.with("metadata", JsonObject.EMPTY.with("name", name).with("namespace", "default"))));
  }

  @Test
  void aDifferenceIsAboutTheObjectThatHasTheOddValue() {
    EndState scaled = after(", {scale: {target: widget/w, replicas: 3}}");

    assertThat(selected(scaled.unlike(after(""), Widgets.WIDGETS, ".spec.replicas"))).containsExactly("w");
  }

  @Test
  void aValueThatIsMissingIsAboutEveryObjectThatIsLeft() {
    EndState labelled = after(", {label: {target: widget/w, set: {a: b}}}");

    assertThat(selected(after("").unlike(labelled, Widgets.WIDGETS, ".metadata.labels.a")))
        .containsExactly("w", "other");
  }
}
