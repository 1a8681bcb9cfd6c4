package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.BuiltinControllers;
import dev.kubesim.controllers.PodRule;
import dev.kubesim.engine.scenario.Cluster;
import java.time.Duration;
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
        rule.find("exitCode").map(code -> code.asInt(0, 255)).orElse(0), time.apply("shutdown").orElse(null));
  }

  static JsonObject write(Cluster cluster) {
    return JsonObject.EMPTY.with("controllers", cluster.controllers())
        .with("without", JsonArray.ofTexts(cluster.without()))
        .with("pods", JsonArray.copyOf(cluster.pods().stream().map(ClusterForm::write).toList()));
  }

  private static JsonObject write(PodRule rule) {
    return JsonObject.EMPTY.with("image", rule.image()).with("selector", rule.selector().toString())
        .withOptional("startup", write(rule.startup())).withOptional("readyAfter", write(rule.readyAfter()))
        .with("neverReady", rule.neverReady()).with("imageMissing", rule.imageMissing())
        .withOptional("runTime", write(rule.runTime())).with("exitCode", rule.exitCode())
        .withOptional("shutdown", write(rule.shutdown()));
  }

  private static @Nullable Json write(@Nullable Duration time) {
    return time == null ? null : Json.of(Durations.write(time));
  }
}
