package dev.kubesim.samples.sequence;

import dev.kubesim.samples.ObjectMetadata;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Keeps nothing in memory: each Job is named after its generation and index, and finished ones are the record. */
@ControllerConfiguration
final class SequentialJobReconciler implements Reconciler<SequentialJob> {
  private static final String OWNER_LABEL = "example.com/sequential-job";
  /** A Job's name has at most 63 characters, and needs room for two numbers. */
  private static final int LONGEST_NAME = 48;
  private static final int MOST_IMAGES = 100;

  private final boolean confirmsBeforeStarting;

  SequentialJobReconciler(boolean confirmsBeforeStarting) {
    this.confirmsBeforeStarting = confirmsBeforeStarting;
  }

  @Override
  public List<EventSource<?, SequentialJob>> prepareEventSources(EventSourceContext<SequentialJob> context) {
    var jobs = InformerEventSourceConfiguration.from(Job.class, SequentialJob.class).build();
    return List.of(new InformerEventSource<>(jobs, context));
  }

  @Override
  public UpdateControl<SequentialJob> reconcile(SequentialJob sequence, Context<SequentialJob> context) {
    List<Job> cached = context.getSecondaryResourcesAsStream(Job.class).toList();
    Progress progress = advance(sequence, cached, !confirmsBeforeStarting, context.getClient());
    UpdateControl<SequentialJob> result = UpdateControl.patchStatus(progress.asStatusOf(sequence));
    // A Job that comes and goes while the watch is broken never causes an event.
    return progress.reason() == Progress.Reason.RUNNING ? result.rescheduleAfter(Duration.ofSeconds(30)) : result;
  }

  private Progress advance(SequentialJob sequence, List<Job> known, boolean trusted, KubernetesClient client) {
    List<Job> jobs = known.stream().filter(job -> job.hasOwnerReferenceFor(sequence))
        .sorted(Comparator.comparing(job -> job.getMetadata().getName())).toList();
    List<Job> superseded =
        jobs.stream().filter(job -> !job.getMetadata().getName().startsWith(stem(sequence))).toList();
    // In the foreground, so that a Job stays until its Pod has stopped.
    superseded.stream().filter(job -> !job.isMarkedForDeletion())
        .forEach(job -> client.resource(job).withPropagationPolicy(DeletionPropagation.FOREGROUND).delete());
    Optional<String> mistake = mistake(sequence);
    if (mistake.isPresent()) {
      return new Progress(0, Progress.Reason.INVALID_SPEC, mistake.get());
    }
    if (!superseded.isEmpty()) {
      return new Progress(0, Progress.Reason.RUNNING, "stopping the Jobs of an earlier spec");
    }
    List<String> images = sequence.getSpec().images();
    for (int index = 0; index < images.size(); index++) {
      String name = stem(sequence) + index;
      Optional<Job> job = jobs.stream().filter(it -> it.getMetadata().getName().equals(name)).findFirst();
      if (job.isEmpty() && !trusted) {
        return advance(sequence, client.batch().v1().jobs().inNamespace(sequence.getMetadata().getNamespace())
            .withLabel(OWNER_LABEL, sequence.getMetadata().getName()).list().getItems(), true, client);
      } else if (job.isEmpty()) {
        client.resource(newJob(sequence, name, images.get(index))).serverSideApply();
      } else if (is(job.get(), "Failed")) {
        return new Progress(index, Progress.Reason.JOB_FAILED, "Job " + name + " failed");
      }
      if (job.filter(it -> is(it, "Complete")).isEmpty()) {
        return new Progress(index, Progress.Reason.RUNNING, "running " + images.get(index));
      }
    }
    return new Progress(images.size(), Progress.Reason.COMPLETED, "every Job has completed");
  }

  private static Optional<String> mistake(SequentialJob sequence) {
    List<String> images = sequence.getSpec().images();
    if (images.isEmpty() || images.size() > MOST_IMAGES) {
      return Optional.of("spec.images must have from 1 to " + MOST_IMAGES + " images");
    }
    if (sequence.getMetadata().getName().length() > LONGEST_NAME) {
      return Optional.of("the name may have at most " + LONGEST_NAME + " characters");
    }
    return images.stream().filter(image -> !image.matches("\\S+")).findFirst()
        .map(image -> "\"" + image + "\" is not an image");
  }

  private static String stem(SequentialJob sequence) {
    return sequence.getMetadata().getName() + "-" + sequence.getMetadata().getGeneration() + "-";
  }

  private static boolean is(Job job, String condition) {
    return job.getStatus() != null && job.getStatus().getConditions().stream()
        .anyMatch(it -> it.getType().equals(condition) && it.getStatus().equals("True"));
  }

  /** A step that fails ends the sequence, but one whose Pod is lost with its node is run again. */
  private static Job newJob(SequentialJob sequence, String name, String image) {
    return new JobBuilder().withNewMetadata().withNamespace(sequence.getMetadata().getNamespace()).withName(name)
        .addToLabels(OWNER_LABEL, sequence.getMetadata().getName())
        .withOwnerReferences(ObjectMetadata.controlledBy(sequence)).endMetadata().withNewSpec().withBackoffLimit(0)
        .withNewPodFailurePolicy().addNewRule().withAction("Ignore").addNewOnPodCondition().withType("DisruptionTarget")
        .withStatus("True").endOnPodCondition().endRule().endPodFailurePolicy()
        .withNewTemplate().withNewSpec().withRestartPolicy("Never").addNewContainer().withName("step").withImage(image)
        .endContainer().endSpec().endTemplate().endSpec().build();
  }
}
