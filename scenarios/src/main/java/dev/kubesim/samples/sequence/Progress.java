package dev.kubesim.samples.sequence;

import dev.kubesim.samples.ObjectMetadata;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/** Where a list of images stands, and how a status says so. */
record Progress(int completed, Reason reason, String message) {
  /** The reason of both conditions. */
  enum Reason {
    RUNNING("Running"), COMPLETED("Completed"), JOB_FAILED("JobFailed"), INVALID_SPEC("InvalidSpec");

    private final String text;

    Reason(String text) {
      this.text = text;
    }
  }

  SequentialJob asStatusOf(SequentialJob sequence) {
    SequentialJob patch = new SequentialJob();
    patch.setMetadata(ObjectMetadata.identityOf(sequence));
    patch.setStatus(new SequentialJob.Status(sequence.getMetadata().getGeneration(), completed,
        List.of(condition(sequence, "Complete", reason == Reason.COMPLETED),
            condition(sequence, "Failed", reason == Reason.JOB_FAILED || reason == Reason.INVALID_SPEC))));
    return patch;
  }

  private Condition condition(SequentialJob sequence, String type, boolean holds) {
    String status = holds ? "True" : "False";
    String since = Stream.ofNullable(sequence.getStatus()).flatMap(old -> old.conditions().stream())
        .filter(old -> old.getType().equals(type) && old.getStatus().equals(status))
        .map(Condition::getLastTransitionTime).findFirst()
        .orElseGet(() -> Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    return new ConditionBuilder().withType(type).withStatus(status).withReason(reason.text).withMessage(message)
        .withObservedGeneration(sequence.getMetadata().getGeneration()).withLastTransitionTime(since).build();
  }
}
