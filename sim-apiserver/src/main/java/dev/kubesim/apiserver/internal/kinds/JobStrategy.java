package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.rules.JobRules;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Job selects its Pods by its own uid, unless it asks to choose its selector itself. */
final class JobStrategy extends PlainStrategy {
  private static final String PREFIX = "batch.kubernetes.io/";

  JobStrategy() {
    super(JobRules::job, Trait.GENERATION, Trait.ORPHANS_BY_DEFAULT);
  }

  @Override
  public JsonObject prepare(JsonObject job, @Nullable JsonObject old, WriteContext context) {
    JsonObject spec = job.object("spec");
    if (old != null || spec.flag("manualSelector")) {
      return job;
    }
    String uid = Metadata.uid(job);
    String name = Metadata.name(job);
    JsonObject given = Metadata.labels(spec.object("template"));
    JsonObject labels = Defaults.fill(given, JsonObject.builder().put(PREFIX + "controller-uid", uid)
        .put(PREFIX + "job-name", name).put("controller-uid", uid).put("job-name", name).build()).sorted();
    JsonObject selected = Defaults.fill(spec.object("selector").object("matchLabels"), PREFIX + "controller-uid", uid);
    return job.with("spec",
        spec.withPath(labels, "template", "metadata", "labels").withPath(selected, "selector", "matchLabels"));
  }

  /** Defaulting gives the real server's Job the very map of its template, so it gets the generated labels too. */
  @Override
  public JsonObject withDefaultedLabels(JsonObject job) {
    return Metadata.labels(job).isEmpty()
        ? job
        : job.withPath(Metadata.labels(job.object("spec").object("template")), "metadata", "labels");
  }

  @Override
  public Map<String, String> selectableFields() {
    return Map.of("status.successful", "status.succeeded");
  }
}
