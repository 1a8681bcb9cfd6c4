package dev.kubesim.engine.internal.classpath;

import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names a client library whose release is outside the range that docs/compatibility.md gives. */
final class UntestedReleases {
  private static final List<Range> SUPPORTED = List.of(new Range("fabric8", "kubernetes-client-api", "7.3.1", "9"),
      new Range("the Java Operator SDK", "operator-framework-core", "5", "6"));

  private record Range(String library, String artifact, String oldest, String tooNew) {
    boolean contains(Version version) {
      return version.compareTo(Version.parse(oldest)) >= 0 && version.compareTo(Version.parse(tooNew)) < 0;
    }
  }

  private UntestedReleases() {}

  static List<String> among(List<Path> entries) {
    List<String> warnings = new ArrayList<>();
    for (Range range : SUPPORTED) {
      Pattern jar = Pattern.compile("(?:.*\\.)?" + range.artifact() + "-(\\d{1,4}(?:\\.\\d{1,4}){1,2})\\b.*\\.jar");
      for (Path entry : entries) {
        Matcher name = jar.matcher(String.valueOf(entry.getFileName()));
        if (name.matches() && !range.contains(Version.parse(name.group(1)))) {
          warnings.add(range.library() + " " + name.group(1) + " is not supported, so a check may have missed what it"
              + " does; kubesim supports its releases from " + range.oldest() + " to before " + range.tooNew());
        }
      }
    }
    return warnings;
  }
}
