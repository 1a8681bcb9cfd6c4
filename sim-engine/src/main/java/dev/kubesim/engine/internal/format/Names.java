package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.LabelSelector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the kinds of name that several parts of a scenario share. */
final class Names {
  private static final Pattern DNS_LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

  private Names() {}

  static String dnsLabel(Value value) {
    if (!DNS_LABEL.matcher(value.asText()).matches()) {
      throw value.mustBe("a DNS label (at most 63 lower-case letters, digits and inner hyphens)");
    }
    return value.asText();
  }

  static String namespaceOf(Value owner) {
    return owner.find("namespace").map(Names::dnsLabel).orElse("default");
  }

  static <T> T choice(Value value, String what, T[] options, Function<T, String> label) {
    List<String> labels = Arrays.stream(options).map(label).toList();
    int index = labels.indexOf(value.asText());
    if (index < 0) {
      throw value.error(Wording.unknown(what, value.asText(), labels));
    }
    return options[index];
  }

  /** One name, or two with a slash between. */
  static String oneOrTwo(Value value, String forms) {
    if (!value.asText().matches("[^/\\s]+(/[^/\\s]+)?")) {
      throw value.mustBe(forms + ", such as webapp/shop");
    }
    return value.asText();
  }

  static String selector(Value value) {
    if (!(value instanceof Value.Scalar)) {
      throw value.mustBe("text such as app=shop");
    }
    try {
      LabelSelector.parse(value.asWritten());
      return value.asWritten();
    } catch (IllegalArgumentException e) {
      throw value.error("bad label selector " + Wording.quote(value.asWritten()) + ": " + e.getMessage());
    }
  }
}
