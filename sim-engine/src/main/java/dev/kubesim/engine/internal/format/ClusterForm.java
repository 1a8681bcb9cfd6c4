package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.ExecResult;
import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.internal.syntax.GoDuration;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.PodAnswers;
import dev.kubesim.controllers.PodRule;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.engine.scenario.Cluster;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code spec.cluster}. */
final class ClusterForm {
  private ClusterForm() {}

  static Cluster read(Value cluster) {
    cluster.withOnly(Grammar.CLUSTER);
    String[] known = BuiltinControllers.names().toArray(String[]::new);
    return new Cluster(cluster.find("controllers").map(Value::asBoolean).orElse(true),
        cluster.list("without").stream().map(name -> Names.choice(name, "built-in controller", known, it -> it))
            .toList(),
        cluster.list("pods").stream().map(ClusterForm::rule).toList());
  }

  private static PodRule rule(Value rule) {
    rule.withOnly(Grammar.POD_RULE);
    Function<String, Optional<Duration>> time = key -> rule.find(key).map(Durations::read);
    return new PodRule(rule.find("image").map(Value::asWritten).orElse(""),
        LabelSelector.parse(rule.find("selector").map(Names::selector).orElse("")), time.apply("startup").orElse(null),
        time.apply("readyAfter").orElse(Duration.ZERO), rule.find("neverReady").map(Value::asBoolean).orElse(false),
        rule.find("imageMissing").map(Value::asBoolean).orElse(false), time.apply("runTime").orElse(null),
        rule.find("exitCode").map(code -> code.asInt(0, 255)).orElse(0), time.apply("shutdown").orElse(null),
        new PodAnswers(rule.list("exec").stream().map(ClusterForm::command).toList(),
            rule.find("log").map(Value::asWritten), rule.find("handler").map(Value::asText)));
  }

  private static PodAnswers.Command command(Value entry) {
    return new PodAnswers.Command(entry.withOnly(Grammar.POD_COMMAND).require("command").asText(),
        new ExecResult(entry.find("stdout").map(Value::asWritten).orElse(""),
            entry.find("stderr").map(Value::asWritten).orElse(""),
            entry.find("exitCode").map(code -> code.asInt(0, 255)).orElse(0)));
  }

  static JsonObject write(Cluster cluster) {
    return JsonObject.EMPTY.with("controllers", cluster.controllers())
        .with("without", JsonArray.ofTexts(cluster.without()))
        .with("pods", JsonArray.copyOf(cluster.pods().stream().map(ClusterForm::write).toList()));
  }

  private static JsonObject write(PodRule rule) {
    List<JsonObject> commands = rule.answers().commands().stream()
        .map(it -> JsonObject.EMPTY.with("command", it.pattern()).with("stdout", it.result().stdout())
            .with("stderr", it.result().stderr()).with("exitCode", it.result().exitCode()))
        .toList();
    return JsonObject.EMPTY.with("image", rule.image()).with("selector", rule.selector().toString())
        .withOptional("startup", write(rule.startup())).withOptional("readyAfter", write(rule.readyAfter()))
        .with("neverReady", rule.neverReady()).with("imageMissing", rule.imageMissing())
        .withOptional("runTime", write(rule.runTime())).with("exitCode", rule.exitCode())
        .withOptional("shutdown", write(rule.shutdown()))
        .withOptional("exec", commands.isEmpty() ? null : JsonArray.copyOf(commands))
        .withOptional("log", rule.answers().log().map(Json::of).orElse(null))
        .withOptional("handler", rule.answers().handler().map(Json::of).orElse(null));
  }

  private static @Nullable Json write(@Nullable Duration time) {
    return time == null ? null : Json.of(GoDuration.format(time));
  }
}
