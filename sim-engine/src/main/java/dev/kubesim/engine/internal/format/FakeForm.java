package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Fake;
import java.util.ArrayList;
import java.util.List;

/** Reads and writes {@code spec.fakes}. */
final class FakeForm {
  private FakeForm() {}

  static List<Fake> read(List<Value> entries) {
    List<Fake> fakes = new ArrayList<>();
    for (Value entry : entries) {
      entry.withOnly(Grammar.FAKE);
      String type = entry.require("type").asText();
      String name = entry.find("name").map(Value::asText).orElse(type.replaceFirst(".*[.$]", ""));
      if (fakes.stream().anyMatch(other -> other.name().equals(name) || other.type().equals(type))) {
        throw entry.error("another fake has the same name or type");
      }
      fakes.add(new Fake(name, type, entry.require("class").asText(),
          entry.list("replaces").stream().map(FakeForm::method).toList(), entry.origin()));
    }
    return List.copyOf(fakes);
  }

  private static String method(Value value) {
    if (!value.asText().matches("[^#\\s]+#[^#\\s(]+")) {
      throw value.mustBe("CLASS#METHOD, such as com.example.Buckets#connect");
    }
    return value.asText();
  }

  static JsonObject write(Fake fake) {
    return JsonObject.EMPTY.with("name", fake.name()).with("type", fake.type()).with("class", fake.className())
        .with("replaces", JsonArray.ofTexts(fake.replaces()));
  }
}
