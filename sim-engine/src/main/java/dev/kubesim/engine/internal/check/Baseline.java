package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ResourceType;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The end states of runs with no faults. Whatever varies among those proves nothing.
 *
 * @param calm runs in which every step waited to settle, and so no state went unseen
 * @param others runs with other timing, one of which went on for much longer
 * @param restless the fields that one more reconcile changes
 */
public record Baseline(List<EndState> calm, List<EndState> others, Set<EndState.Field> restless) {
  public Stream<EndState> all() {
    return Stream.concat(calm.stream(), others.stream());
  }

  /** A field also varies if the keys of a map on the way to it do. */
  boolean varies(ResourceType type, String path) {
    return Stream.concat(Stream.of(path), IntStream.range(1, path.length()).filter(i -> path.charAt(i) == '.')
        .mapToObj(i -> path.substring(0, i) + FieldPaths.KEYS))
        .anyMatch(key -> all().anyMatch(it -> it.differsFrom(calm.getFirst(), type, key)));
  }
}
