package dev.kubesim.controllers.internal.autoscaler;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.StatusWriter;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Looks at each HorizontalPodAutoscaler on Kubernetes' beat of 15 seconds, but skips the beats at which nothing could
 * come out differently. So one with steady load has no timer, and writes nothing.
 */
public final class AutoscalerController {
  public static final ResourceType TYPE =
      new ResourceType("autoscaling", "v2", "HorizontalPodAutoscaler", "horizontalpodautoscalers", true);

  private static final int WORKERS = 5;
  private static final Duration PERIOD = Duration.ofSeconds(15);

  private final Manager manager;
  private final Informer autoscalers;
  private final Informer pods;
  private final Index podsByNamespace;
  private final Targets targets;
  private final EventRecorder events;
  private final Controller<ObjectKey> controller;
  private final Map<String, Map<ObjectKey, Memory>> byNamespace = new HashMap<>();

  private static final class Memory {
    private final Stabilizer damper = new Stabilizer();
    private final Instant firstSeen;
    private Optional<LabelSelector> countedPods = Optional.empty();
    private Optional<Cancellable> timer = Optional.empty();
    private JsonObject writtenStatus = JsonObject.EMPTY;
    private boolean recommending;

    Memory(Instant firstSeen) {
      this.firstSeen = firstSeen;
    }
  }

  private AutoscalerController(Manager manager) {
    this.manager = manager;
    this.autoscalers = manager.informer(TYPE);
    this.pods = manager.informer(Pods.TYPE);
    this.podsByNamespace = pods.store().index(pod -> List.of(Metadata.namespace(pod)));
    this.targets = new Targets(manager, autoscalers, this::wake);
    this.events = new EventRecorder(manager, "horizontal-pod-autoscaler");
    this.controller = new Controller<>(manager, WORKERS, autoscalers.store()::get, this::reconcile);
  }

  public static void start(Manager manager) {
    AutoscalerController self = new AutoscalerController(manager);
    self.autoscalers.store().onChange(self::autoscalerChanged);
    self.pods.store().onChange(self::podChanged);
    self.controller.startAfter(List.of(self.autoscalers, self.pods));
  }

  private void autoscalerChanged(Change change) {
    JsonObject before = change.before();
    JsonObject after = change.after();
    Memory memory = memory(change.key());
    if (after == null) {
      memory.timer.ifPresent(Cancellable::cancel);
      memories(change.key().namespace()).remove(change.key());
    }
    if (before == null || after == null || !before.object("spec").equals(after.object("spec"))) {
      Stream.of(before, after).filter(Objects::nonNull).flatMap(version -> targets.rivals(version).stream())
          .forEach(autoscaler -> wake(ObjectKey.of(autoscaler)));
    } else if (!after.object("status").equals(memory.writtenStatus)) {
      wake(change.key());
    }
  }

  private void podChanged(Change change) {
    memories(change.key().namespace()).forEach((key, memory) -> {
      if (memory.timer.isEmpty() && memory.countedPods.filter(selector -> Stream.of(change.before(), change.after())
          .anyMatch(pod -> pod != null && selector.matches(Metadata.labels(pod)))).isPresent()) {
        wake(key);
      }
    });
  }

  /** Asks for a look at the next beat. */
  private void wake(ObjectKey key) {
    Memory memory = memory(key);
    if (memory.timer.isEmpty()) {
      long sinceBeat = Duration.between(memory.firstSeen, manager.instant()).toNanos() % PERIOD.toNanos();
      memory.timer = Optional.of(manager.schedule(PERIOD.minusNanos(sinceBeat), () -> {
        memory.timer = Optional.empty();
        controller.enqueue(key);
      }));
    }
  }

  private void reconcile(ObjectKey key, Reconcile reconcile) {
    Memory memory = memory(key);
    if (memory.recommending) {
      memory.damper.extendTo(manager.instant().minus(PERIOD));
    }
    memory.countedPods = Optional.empty();
    Evaluation evaluation = new Evaluation(reconcile, memory.damper, events, manager.instant(), outcome -> {
      memory.recommending = outcome.recommended();
      memory.writtenStatus = outcome.status();
      StatusWriter.write(reconcile, TYPE, outcome.status(), written -> {
        if ((outcome.unsettled() || !written) && autoscalers.store().get(key) != null) {
          wake(key);
        }
        reconcile.finish(Result.DONE);
      });
    });
    targets.find(reconcile, target -> evaluation.run(target, targets.rivals(reconcile.subject()), selector -> {
      if (!Load.isSetOn(target.object())) {
        return List.of();
      }
      reconcile.cacheRead(pods);
      memory.countedPods = Optional.of(selector);
      return podsByNamespace.get(key.namespace()).stream().filter(pod -> selector.matches(Metadata.labels(pod)))
          .toList();
    }), evaluation::withoutTarget);
  }

  private Memory memory(ObjectKey key) {
    return memories(key.namespace()).computeIfAbsent(key, unused -> new Memory(manager.instant()));
  }

  private Map<ObjectKey, Memory> memories(String namespace) {
    return byNamespace.computeIfAbsent(namespace, unused -> new TreeMap<>());
  }
}
