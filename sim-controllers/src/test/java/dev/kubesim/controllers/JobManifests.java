package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.named;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Jobs for tests, and what they come to. */
final class JobManifests {
  private JobManifests() {}

  static JsonObject spec(String image, String restartPolicy, String specFields) {
    return json("{%s}", specFields).with("template",
        json("{'spec': {'restartPolicy': '%s', 'containers': [{'name': 'main', 'image': '%s'}]}}", restartPolicy,
            image));
  }

  static JsonObject job(String image, String specFields) {
    return named("batch/v1", "Job", "report").with("spec", spec(image, "Never", specFields));
  }

  /** The conditions that hold, as "type/reason", and then the counts. */
  static String outcome(JsonObject job) {
    JsonObject status = job.object("status");
    return Stream.concat(
        status.array("conditions").objects().stream().filter(it -> it.text("status").equals("True"))
            .map(it -> it.text("type") + "/" + it.text("reason")),
        Stream.of("active", "succeeded", "failed").filter(status::has).map(field -> field + "=" + status.get(field)))
        .collect(Collectors.joining(" "));
  }
}
