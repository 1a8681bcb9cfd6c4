package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.PODS;
import static dev.kubesim.apiserver.Api.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.internal.syntax.CronSyntax;
import dev.kubesim.apiserver.internal.syntax.FieldSelector;
import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.internal.syntax.Uri;
import dev.kubesim.apiserver.internal.syntax.YamlReader;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

/** Each parser reads back what is written for it, and fails on anything else in the one way that it promises. */
@PropertyDefaults(tries = 300)
class ParserProperties {
  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.strings().withChars("ain01.,=!()<>\\ /-+eEKm*?@[]'\":{}&%\né").ofMaxLength(12);
  }

  @Provide
  Arbitrary<Json> trees() {
    Arbitrary<Json> leaves = Arbitraries.oneOf(noise().map(Json::of), Arbitraries.longs().map(Json::of),
        Arbitraries.of(Json.of(true), Json.Null.INSTANCE, new Json.Real(0.25)));
    return Arbitraries.recursive(() -> leaves, inner -> Arbitraries.oneOf(inner.list().ofMaxSize(3).map(JsonArray::new),
        Arbitraries.maps(noise(), inner).ofMaxSize(3).map(JsonObject::copyOf)), 0, 3);
  }

  @Property(seed = "1")
  void jsonReadsBackAsJsonAndAsYaml(@ForAll("trees") Json tree) {
    assertThat(Json.parse(tree.toBytes())).isEqualTo(tree).hasSameHashCodeAs(tree);
    assertThat(YamlReader.read(tree.toBytes(), key -> {})).isEqualTo(tree);
  }

  @Property(seed = "2")
  void anObjectOfAnySizeBehavesAsAMap(@ForAll List<@IntRange(min = -40, max = 80) Integer> edits) {
    Map<String, Json> expected = new LinkedHashMap<>();
    JsonObject object = JsonObject.EMPTY;
    for (int edit : edits) {
      String name = "k" + Math.abs(edit);
      expected.compute(name, (key, old) -> edit < 0 ? null : Json.of(expected.size()));
      object = object.withOptional(name, expected.get(name));
    }
    assertThat(object.fields()).containsExactlyEntriesOf(expected);
    assertThat(object.sorted().names()).isSorted();
    assertThat(object.sorted()).isEqualTo(object);
  }

  @Property(tries = 3000, seed = "3")
  void noiseIsReadOrRefusedAsAnIllegalArgument(@ForAll("noise") String text) {
    List<Consumer<String>> parsers =
        List.of(LabelSelector::parse, FieldSelector::parse, Quantity::parse, Api::value, Uri::parse,
            Times::parse, CronSyntax::problems, Addresses::isRange, NameRules::qualifiedName,
            path -> JsonPath.select(path, object("a: [{i: 1}]")));
    for (Consumer<String> parser : parsers) {
      Throwable thrown = catchThrowable(() -> parser.accept(text));
      assertThat(thrown == null || thrown instanceof IllegalArgumentException).as("%s", thrown).isTrue();
    }
  }

  @Provide
  Arbitrary<List<String>> requirements() {
    return Arbitraries.of("a", "!a", "a=1", "b == 2", "a!=2", "b in (1, 2)", "a notin (1)", "b>1", "a<2", "c=").list()
        .ofMaxSize(4);
  }

  @Property(seed = "4")
  void aSelectorMatchesWhenAllItsPartsDoAndReadsItsOwnText(@ForAll("requirements") List<String> parts,
      @ForAll @IntRange(max = 2) int a, @ForAll @IntRange(max = 2) int b) {
    JsonObject labels = JsonObject.builder().putUnlessEmpty("a", a == 0 ? "" : "" + a).put("b", "" + b).build();
    Map<String, Boolean> truth = Map.of("a", a > 0, "!a", a == 0, "a=1", a == 1, "b == 2", b == 2, "a!=2", a != 2,
        "b in (1, 2)", b > 0, "a notin (1)", a != 1, "b>1", b > 1, "a<2", a == 1, "c=", false);
    LabelSelector selector = LabelSelector.parse(String.join(",", parts));
    assertThat(selector.matches(labels)).isEqualTo(parts.stream().allMatch(truth::get));
    assertThat(LabelSelector.parse(selector.toString())).isEqualTo(selector);
  }

  @Property(seed = "5")
  void aFieldSelectorSurvivesEscapingAndAQuery(@ForAll("noise") String value) {
    String query = URLEncoder.encode("f!=" + value.replaceAll("[\\\\,=]", "\\\\$0"), StandardCharsets.UTF_8);
    RequestTarget target = RequestTarget.of(ApiRequest.get(PODS + "?fieldSelector=" + query)).orElseThrow();
    assertThat(FieldSelector.parse(target.parameter("fieldSelector")).terms())
        .containsExactly(new FieldSelector.Term("f", false, value));
  }

  @Property(seed = "6")
  void aCanonicalQuantityKeepsItsValueAndItsText(@ForAll @LongRange(min = -100_000, max = 100_000) long digits,
      @ForAll @IntRange(max = 4) int places, @ForAll @IntRange(max = 6) int unit) {
    BigDecimal number = BigDecimal.valueOf(digits, places);
    Quantity parsed = Quantity.parse(number.toPlainString() + List.of("", "m", "k", "Ki", "Mi", "e3", "G").get(unit));
    assertThat(parsed.value()).isEqualByComparingTo(
        number.multiply(new BigDecimal(List.of("1", "0.001", "1000", "1024", "1048576", "1000", "1e9").get(unit))));
    assertThat(Quantity.parse(parsed.text()).value()).isEqualByComparingTo(parsed.value());
    assertThat(Quantity.parse(parsed.text()).text()).isEqualTo(parsed.text());
  }

  @Property(seed = "7")
  void aTimeReadsBackAtBothPrecisions(@ForAll @LongRange(max = 4_000_000_000_000_000L) long micros) {
    Instant time = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    assertThat(Times.parseMicros(Times.micros(time))).contains(time);
    assertThat(Times.parse(Times.seconds(time))).contains(time.truncatedTo(ChronoUnit.SECONDS));
  }

  @Property(seed = "8")
  void rangesAreHeldToTheirBounds(@ForAll @IntRange(max = 300) int low, @ForAll @IntRange(max = 70) int high) {
    assertThat(CronSyntax.problems(low + "-" + high + "/2 * * jan-mar MON").isEmpty())
        .isEqualTo(low <= high && high < 60);
    assertThat(Addresses.isRange("10.0.0." + low + "/" + high)).isEqualTo(low < 256 && high <= 32);
    assertThat(Addresses.isV6("1:".repeat(high % 10) + ":1")).isEqualTo(high % 10 > 0 && high % 10 < 7);
    assertThat(NameRules.dnsLabel("a".repeat(high)).isEmpty()).isEqualTo(high > 0 && high < 64);
  }

  @Property(seed = "9")
  void aPathFindsWhatWasPutThere(@ForAll("trees") Json tree) {
    JsonObject holder =
        JsonObject.EMPTY.with("a.b", JsonArray.of(object("k: x, v: 0"), object("k: z").with("v", tree)));
    for (String path : List.of(".a\\.b[1].v", "['a.b'][-1].v", ".*[?(@.k==\"z\")].v")) {
      assertThat(JsonPath.select(path, holder)).containsExactly(tree);
    }
  }
}
