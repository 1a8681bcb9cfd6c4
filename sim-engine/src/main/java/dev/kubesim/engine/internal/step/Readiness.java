package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Whether an object has done what it was installed for. A kind that is not known here is healthy once it exists. */
enum Readiness {
  HEALTHY, PROGRESSING, DEGRADED;

  static Readiness of(Address address, JsonObject object) {
    JsonObject spec = object.object("spec");
    JsonObject status = object.object("status");
    long replicas = spec.integer("replicas", 1);
    boolean observed = status.integer("observedGeneration", 0) >= Metadata.generation(object);
    if (address.is("batch", "Job")) {
      return is(status, "Failed", "True") ? DEGRADED : healthyIf(is(status, "Complete", "True"));
    } else if (address.is("", "Pod")) {
      return spec.text("restartPolicy").equals("Always") && !status.text("phase").equals("Failed")
          ? ofLastingPod(status)
          : byPhase(status);
    } else if (address.is("", "PersistentVolumeClaim")) {
      return healthyIf(status.text("phase").equals("Bound"));
    } else if (address.is("apps", "Deployment")) {
      return observed && is(status, "Progressing", "False")
          ? DEGRADED
          : healthyIf(observed && allAre(replicas, status, "replicas", "updatedReplicas", "availableReplicas"));
    } else if (address.is("apps", "ReplicaSet")) {
      return healthyIf(observed && allAre(replicas, status, "availableReplicas"));
    } else if (address.is("apps", "StatefulSet")) {
      JsonObject strategy = spec.object("updateStrategy");
      return healthyIf(observed && allAre(replicas, status, "readyReplicas")
          && (strategy.text("type").equals("OnDelete")
              || status.integer("updatedReplicas", 0) >= replicas
                  - strategy.object("rollingUpdate").integer("partition", 0)));
    } else if (address.is("apps", "DaemonSet")) {
      return healthyIf(observed && (spec.object("updateStrategy").text("type").equals("OnDelete")
          || allAre(status.integer("desiredNumberScheduled", 0), status, "updatedNumberScheduled", "numberAvailable")));
    }
    return HEALTHY;
  }

  /** Helm waits only for a Job or a Pod, and for that to end. */
  static Readiness ofHelmHook(Address address, JsonObject object) {
    if (address.is("", "Pod")) {
      return byPhase(object.object("status"));
    }
    return address.is("batch", "Job") ? of(address, object) : HEALTHY;
  }

  private static Readiness byPhase(JsonObject status) {
    return status.text("phase").equals("Failed") ? DEGRADED : healthyIf(status.text("phase").equals("Succeeded"));
  }

  private static Readiness ofLastingPod(JsonObject status) {
    boolean stuck = status.array("containerStatuses").objects().stream()
        .anyMatch(it -> it.object("state").object("waiting").text("reason").matches("Err.*|.*Error|.*BackOff"));
    return stuck ? DEGRADED : healthyIf(is(status, "Ready", "True"));
  }

  /** Waits for every object to be healthy, and refuses as soon as one is degraded. One that has gone is passed over. */
  static void await(Session session, List<Address> objects, Duration timeout,
      BiFunction<Address, JsonObject, Readiness> judge) {
    Function<Readiness, Optional<Address>> first = health -> objects.stream()
        .filter(address -> session.read(address).filter(object -> judge.apply(address, object) == health).isPresent())
        .findFirst();
    session.waits().untilStored(() -> first.apply(DEGRADED).isPresent() || first.apply(PROGRESSING).isEmpty(), timeout);
    first.apply(DEGRADED).ifPresent(address -> {
      throw new Refusal(address + " failed");
    });
    first.apply(PROGRESSING).ifPresent(address -> {
      throw new Refusal(address + " was not done after " + Phrases.seconds(timeout));
    });
  }

  private static Readiness healthyIf(boolean done) {
    return done ? HEALTHY : PROGRESSING;
  }

  private static boolean allAre(long count, JsonObject status, String... fields) {
    return Stream.of(fields).allMatch(field -> status.integer(field, 0) == count);
  }

  private static boolean is(JsonObject status, String condition, String value) {
    return StatusConditions.findInStatus(status, condition).text("status").equals(value);
  }
}
