package dev.kubesim.engine.internal.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.MergePatches;
import dev.kubesim.engine.internal.draw.SchemaValues;
import dev.kubesim.runtime.Choices;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class SpecEditsProperties {
  private static final JsonObject TEXT = JsonObject.EMPTY.with("type", "string");

  @Provide
  Arbitrary<JsonObject> schemas() {
    Arbitrary<String> names = Arbitraries.of("image", "size", "labels", "env", "port", "resources", "enabled", "name");
    Arbitrary<JsonObject> leaves = Arbitraries.of("string", "integer", "boolean").map(type -> TEXT.with("type", type));
    Function<Arbitrary<JsonObject>, Arbitrary<JsonObject>> blocks = inner -> Arbitraries.maps(names, inner).ofMaxSize(3)
        .map(fields -> TEXT.with("type", "object").with("properties", JsonObject.copyOf(new TreeMap<>(fields))));
    return blocks.apply(Arbitraries.recursive(() -> leaves, inner -> Arbitraries.oneOf(leaves, blocks.apply(inner),
        inner.map(items -> TEXT.with("type", "array").with("items", items)),
        inner.map(values -> TEXT.with("type", "object").with("additionalProperties", values))), 2));
  }

  @Property(tries = 200, seed = "1")
  void everyFieldIsEditedAndAPatchLeadsThereAndBack(@ForAll("schemas") JsonObject schema, @ForAll long seed) {
    JsonObject spec = (JsonObject) new SchemaValues(Choices.of(seed)::below).of(schema);

    List<SpecEdit> edits = SpecEdits.of(spec, schema, List.of(), List.of("app"));

    for (String name : schema.object("properties").names()) {
      assertThat(edits).anyMatch(edit -> !Objects.equals(edit.to().get(name), spec.get(name)));
    }
    for (SpecEdit edit : edits) {
      assertThat(MergePatches.apply(spec, MergePatches.between(spec, edit.to()))).isEqualTo(edit.to());
      assertThat(MergePatches.apply(edit.to(), MergePatches.between(edit.to(), spec))).isEqualTo(spec);
    }
  }

  @Property(tries = 100, seed = "1")
  void anAmountIsAlsoTriedInASpellingThatTheServerChanges(@ForAll @IntRange(min = 1, max = 900) int gibibytes) {
    List<String> tried = Scalars.of("size", TEXT, Json.of(gibibytes + "Gi")).stream()
        .filter(it -> it.sense() == Candidate.Sense.MEANINGFUL).map(it -> ((Json.Text) it.value()).value()).toList();

    assertThat(tried).contains(gibibytes * 1024 + "Mi")
        .allMatch(text -> Quantities.parse(text).compareTo(Quantities.parse(gibibytes + "Gi")) == 0);
  }

  @Property(tries = 50, seed = "1")
  void noValueThatIsTriedGivesAPasswordAway(@ForAll @AlphaChars @StringLength(min = 8, max = 20) String password) {
    assertThat(Scalars.of("adminPassword", TEXT.with("maxLength", 40), Json.of("P" + password + "7"))).isNotEmpty()
        .noneMatch(it -> it.value().toString().contains("P" + password));
  }
}
