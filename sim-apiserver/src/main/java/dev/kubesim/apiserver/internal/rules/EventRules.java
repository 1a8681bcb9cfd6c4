package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** Checks Events. The newer group is stricter, and reports its complaints under the core group's names. */
public final class EventRules {
  private static final List<String> DEPRECATED = List.of("FirstTimestamp", "LastTimestamp", "Count", "Source");

  private EventRules() {}

  public static void core(ValidatedField event) {
    common(event, event.object().object("involvedObject"), "reportingComponent", "message");
  }

  public static void strict(ValidatedField event) {
    common(event, event.object().object("regarding"), "reportingController", "note");
    ValidatedField series = event.at("series");
    if (series.isPresent() && series.isChanged()) {
      series.at("count").between(2, Integer.MAX_VALUE);
      series.at("lastObservedTime").require();
    }
    if (event.isUpdate()) {
      List.of("reason", "type", "action", "related", "eventTime", "reportingController", "reportingInstance")
          .forEach(name -> event.at(name).immutable());
      renamed(event, "regarding", "involvedObject").immutable();
      renamed(event, "note", "message").immutable();
      DEPRECATED.forEach(name -> deprecated(event, name).immutable());
      return;
    }
    event.at("eventTime").require();
    if (!event.at("type").text().matches("Normal|Warning")) {
      event.at("type").holding("").invalid("has invalid value: " + event.at("type").text());
    }
    DEPRECATED.stream().map(name -> deprecated(event, name)).filter(field -> !field.isEmpty())
        .forEach(field -> field.holding("").invalid("needs to be unset"));

  }

  private static ValidatedField deprecated(ValidatedField event, String name) {
    return renamed(event, "deprecated" + name, Character.toLowerCase(name.charAt(0)) + name.substring(1));
  }

  private static ValidatedField renamed(ValidatedField event, String name, String reportedAs) {
    return event.at(reportedAs).holding(event.at(name).value()).formerly(event.at(name).old());
  }

  private static void common(ValidatedField event, JsonObject subject, String reporter, String messageField) {
    String home = Metadata.namespace(event.object());
    ValidatedField namespace = event.at("involvedObject").at("namespace").holding(subject.text("namespace"));
    boolean timed = event.has("eventTime");
    boolean misplaced = namespace.isEmpty()
        ? !home.equals("default") && !(timed && home.equals("kube-system"))
        : !timed && !home.equals(namespace.text());
    if (misplaced) {
      namespace.invalid("does not match event.namespace");
    }
    if (timed) {
      ValidatedField component = event.at(reporter);
      component.require();
      component.check(NameRules::qualifiedName);
      for (String name : List.of("reportingInstance", "action", "reason")) {
        if (event.at(name).require() && event.at(name).text().length() > 128) {
          event.at(name).holding("").invalid("can have at most 128 characters");
        }
      }
      if (event.at(messageField).text().length() > 1024) {
        event.at("message").holding("").invalid("can have at most 1024 characters");
      }
    }
  }
}
