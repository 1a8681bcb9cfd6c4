package dev.kubesim.reports.internal;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class LongNamesProperties {
  @Property(tries = 100, seed = "1")
  void aLongNameKeepsBothItsEnds(@ForAll @IntRange(min = 1, max = 245) int middle) {
    String name = "shop" + "x".repeat(middle) + "-web";

    String shown = Text.withShortNames("Service default/" + name + " is invalid");

    assertThat(shown).isEqualTo(name.length() < 100
        ? "Service default/" + name + " is invalid"
        : "Service default/shopxxxxxxxxxxxxxxxxxxxx...xxxxxxxx-web is invalid");
  }
}
