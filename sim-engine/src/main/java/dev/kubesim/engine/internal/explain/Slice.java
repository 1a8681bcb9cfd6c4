package dev.kubesim.engine.internal.explain;

import dev.kubesim.engine.result.Failure;
import java.util.List;

/** The steps that led to a failure, in order of time, with Secrets masked. */
public record Slice(List<Step> steps) {
  public static final Slice NONE = new Slice(List.of());

  /** One line, and the ids of the events that it stands for, in order. There is at least one. */
  public record Step(Failure.Line line, List<Integer> events) {}

  public List<Failure.Line> lines() {
    return steps.stream().map(Step::line).toList();
  }
}
