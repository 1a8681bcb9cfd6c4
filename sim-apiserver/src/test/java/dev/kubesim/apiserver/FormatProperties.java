package dev.kubesim.apiserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.internal.syntax.Url;
import dev.kubesim.apiserver.json.JsonObject;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;

class FormatProperties {
  private static JsonObject template(String memory) {
    return Api.object("spec: {containers: [{name: c, resources: {limits: {memory: '" + memory + "'}}}]}");
  }

  @Property(seed = "1", tries = 200)
  void templatesAreTheSameExactlyWhenTheirAmountsAre(@ForAll @IntRange(min = 1, max = 9) int mebibytes,
      @ForAll @IntRange(min = 1, max = 9) int other) {
    assertThat(Quantities.sameTemplate(template(mebibytes + "Mi"), template(Integer.toString(other << 20))))
        .isEqualTo(mebibytes == other);
  }

  @Property(seed = "1", tries = 300)
  void anyPathIsAUrlAndItsEscapedFormIsStable(@ForAll @Chars({'a', '/', ' ', '{', 'ü', '@', ':'}) String path) {
    String escaped = Url.parse("https://host:1/" + path).orElseThrow().escapedPath();
    assertThat(Url.parse("https://host:1" + escaped).orElseThrow().escapedPath()).isEqualTo(escaped);
    assertThat(URLDecoder.decode(escaped, StandardCharsets.UTF_8)).isEqualTo("/" + path);
  }
}
