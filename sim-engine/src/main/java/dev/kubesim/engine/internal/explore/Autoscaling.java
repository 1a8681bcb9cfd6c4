package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.Child;
import dev.kubesim.engine.internal.compare.FlatFields;
import dev.kubesim.engine.scenario.PatchBody;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An operator that sets a count may insist on it. So an autoscaler joins in only where the spec leaves it the count.
 */
final class Autoscaling {
  private static final Pattern NAME = Pattern.compile("(?i)autoscal|\\bhpa|horizontalPod");

  private Autoscaling() {}

  /** Says whether it added one. */
  static boolean addIfAskedFor(Start start, Resource resource, Script script) {
    if (!isAskedFor(resource, start.schemaOf(resource))) {
      return false;
    }
    Script install = new Script(start).install(it -> it.id().is(resource.id()) ? resource : it);
    Collection<Child> children =
        start.probes().stateAfter(install.trial(0).scenario()).map(it -> it.children().values()).orElse(List.of());
    List<Child> workloads = children.stream().filter(it -> it.kind().matches("Deployment|StatefulSet")).toList();
    boolean bringsItsOwn = children.stream().anyMatch(it -> it.kind().equals("HorizontalPodAutoscaler"));
    if (workloads.isEmpty() || (workloads.size() > 1 && !bringsItsOwn)) {
      return false;
    }
    script.vary(Variation.Kind.AUTOSCALER);
    for (Child child : workloads) {
      Resource workload = Resource.of(child);
      JsonObject more =
          JsonObject.EMPTY.withPath(Json.of(workload.spec().integer("replicas", 1) + 2), "spec", "replicas");
      script.add(at -> bringsItsOwn
          ? new Step.Load(workload.target(), Optional.of("16"), Optional.of("16Gi"), at)
          : new Step.KeepPatched(workload.kind(), Optional.of(workload.name()), new PatchBody.Merge(more), at));
    }
    script.add(at -> new Step.Wait(Duration.ofMinutes(5), at)).settle();
    return true;
  }

  private static boolean isAskedFor(Resource resource, JsonObject schema) {
    Map<String, String> fields = FlatFields.of("spec", resource.object());
    List<String> about = fields.keySet().stream().filter(NAME.asPredicate()).toList();
    if (!about.isEmpty()) {
      return about.stream().noneMatch(path -> "false".equals(fields.get(path)));
    }
    JsonObject properties = schema.object("properties");
    return Stream.of("replicas", "instances").anyMatch(name -> !resource.spec().has(name)
        && !properties.object(name).has("default") && NAME.matcher(properties.object(name).text("description")).find());
  }
}
