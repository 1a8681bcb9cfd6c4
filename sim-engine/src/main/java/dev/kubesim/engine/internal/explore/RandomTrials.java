package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.Excuses;
import dev.kubesim.engine.internal.fault.FaultPlanner;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.runtime.Choices;
import java.util.ArrayList;
import java.util.List;

/** The trials that draw several variations, which need not wait for one another, and faults among them. */
final class RandomTrials {
  private static final int MOST_VARIATIONS = 4;
  private static final int TRIES = 8;

  private final Start start;
  private final Choices choices;
  private final Resource usual;
  private final Script script;
  private final List<JsonObject> specs = new ArrayList<>();
  private Candidate.Sense sense = Candidate.Sense.MEANINGFUL;

  private RandomTrials(Start start, long seed) {
    this.start = start;
    this.choices = Choices.of(seed).stream("explore");
    this.usual = choices.oneOf(start.subjects());
    this.script = new Script(start).create(start.made());
    specs.add(usual.spec());
  }

  static Trial draw(Start start, long seed) {
    return new RandomTrials(start, seed).trial(seed);
  }

  private Trial trial(long seed) {
    boolean hurried = choices.chance(0.5);
    for (int i = 1 + choices.below(MOST_VARIATIONS); i > 0; i--) {
      if (!hurried || choices.chance(0.3)) {
        script.then().settle();
      }
      vary();
    }
    script.then().judge(usual, sense);
    boolean faulted = choices.chance(0.6);
    if (!faulted) {
      script.restartAtRest();
    }
    if (choices.chance(0.3)) {
      script.vary(Variation.Kind.DELETE).deleteAll();
    }
    Trial trial = script.trial(seed);
    Plan plan = FaultPlanner.plan(trial.scenario(), seed);
    return trial.withPlan(faulted ? plan : plan.withFaults(List.of()));
  }

  private void vary() {
    JsonObject spec = specs.getLast();
    int draw = choices.below(10);
    if (draw == 0) {
      script.vary(Variation.Kind.RESTART).add(Step.Restart::new);
    } else if (draw == 1) {
      script.vary(Variation.Kind.RECREATE).delete(usual).create(usual.withSpec(spec));
    } else if (draw <= 3 && specs.size() > 1 && start.accepts(usual, spec, specs.get(specs.size() - 2))) {
      specs.add(specs.get(specs.size() - 2));
      script.vary(Variation.Kind.GO_BACK).respec(usual, spec, specs.getLast());
    } else {
      edit(spec);
    }
  }

  private void edit(JsonObject spec) {
    List<SpecEdit> edits = start.edits(usual, spec).stream().filter(it -> it.sense() != Candidate.Sense.HARMFUL
        && it.input().isEmpty() && !Excuses.HANDS_OFF.matcher(it.field()).find()).toList();
    for (int i = 0; i < TRIES && !edits.isEmpty(); i++) {
      SpecEdit edit = choices.oneOf(edits);
      if (start.accepts(usual, spec, edit.to())) {
        script.edit(usual, edit);
        specs.add(edit.to());
        sense = sense.and(edit.sense());
        return;
      }
    }
  }
}
