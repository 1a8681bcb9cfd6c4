package dev.kubesim.reports.internal;

import static dev.kubesim.reports.internal.ResultsJson.array;
import static dev.kubesim.reports.internal.ResultsJson.seconds;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Recording;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A recording as the HTML report's script reads it. There may be very many rows, so each is a list of values. */
final class RecordingJson {
  private RecordingJson() {}

  static JsonObject of(Recording recording) {
    return JsonObject.EMPTY.with("moments", array(recording.moments(), RecordingJson::moment))
        .with("steps", array(recording.steps(), step -> array(step, number -> Json.of((long) number))))
        .with("versions", array(recording.versions(), RecordingJson::version))
        .with("replicas", array(recording.replicas(), series -> JsonObject.EMPTY.with("owner", series.owner())
            .with("measure", word(series.measure())).with("process", series.process())
            .with("points",
                array(series.points(), point -> JsonArray.of(Json.of(point.moment()), Json.of(point.value()))))))
        .with("leaders", array(recording.leaders(), term -> JsonObject.EMPTY.with("lease", term.lease())
            .with("process", term.process()).with("from", term.from()).with("until", term.until())))
        .with("log", array(recording.log(),
            line -> JsonArray.of(seconds(line.time()), Json.of(line.who()), Json.of(line.what()))));
  }

  private static Json moment(Recording.Moment moment) {
    Failure.Line line = moment.line();
    Recording.Sight sight = Objects.requireNonNullElse(moment.sight(), new Recording.Sight("", 0));
    return JsonArray.of(Json.of(moment.number()), seconds(line.time()), Json.of(line.who()), Json.of(line.what()),
        Json.of(line.note()), Json.of(moment.summary()), word(moment.sort()), Json.of(moment.ofTheCluster() ? 1 : 0),
        Json.of(moment.object()), Json.of(moment.callSite()), Json.of(moment.reconcile()), Json.of(moment.code()),
        array(moment.written(), number -> Json.of((long) number)), Json.of(sight.kind()),
        Json.of(sight.resourceVersion()),
        array(moment.parents(), parent -> JsonArray.of(Json.of(parent.moment()), word(parent.relation()))));
  }

  private static Json version(Recording.Version version) {
    return JsonArray.of(Json.of(version.number()), Json.of(version.kind()), Json.of(version.name()),
        Json.of(version.removed() ? 1 : 0),
        array(version.changes(), change -> JsonArray.ofTexts(List.of(change.path(), change.before(), change.after()))),
        JsonArray.ofTexts(version.watchers()));
  }

  private static Json word(Enum<?> constant) {
    return Json.of(constant.name().toLowerCase(Locale.ROOT));
  }
}
