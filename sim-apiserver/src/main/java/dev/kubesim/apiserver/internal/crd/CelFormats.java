package dev.kubesim.apiserver.internal.crd;

import dev.cel.common.types.CelType;
import dev.cel.common.types.OptionalType;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Kubernetes' library of named formats for CEL, as in {@code format.dns1123Label().validate(self)}. */
final class CelFormats {
  private CelFormats() {}

  private record Format(Function<String, List<String>> problems) {}

  static void addTo(CelFunctions functions) {
    Map<String, Format> formats = new LinkedHashMap<>();
    addName(formats, "dns1123Label", NameRules::dnsLabel);
    addName(formats, "dns1123Subdomain", NameRules::dnsSubdomain);
    addName(formats, "dns1035Label", NameRules::dns1035Label);
    formats.put("qualifiedName", new Format(NameRules::qualifiedName));
    formats.put("labelValue", new Format(NameRules::labelValue));
    for (String name : List.of("uri", "uuid", "byte", "date", "datetime")) {
      formats.put(name,
          new Format(
              text -> Formats.accepts(name, text) ? List.of() : List.of("does not match the " + name + " format")));
    }
    CelType type = CelFunctions.typeOf(Format.class);
    formats.forEach((name, format) -> functions.function("format." + name, type, List.of(), a -> format));
    functions.function("format.named", OptionalType.create(type), List.of(String.class),
        a -> Optional.ofNullable(formats.get((String) a[0])));
    functions.method("validate", OptionalType.create(CelFunctions.TEXTS),
        List.of(Format.class, String.class),
        a -> Optional.of(((Format) a[0]).problems().apply((String) a[1])).filter(problems -> !problems.isEmpty()));
  }

  /** A prefix, to which a suffix will be added, may end in a dash. */
  private static void addName(Map<String, Format> formats, String name, Function<String, List<String>> rule) {
    formats.put(name, new Format(rule));
    formats.put(name + "Prefix", new Format(text -> rule.apply(text.replaceFirst("(?<=.)-$", "a"))));
  }
}
