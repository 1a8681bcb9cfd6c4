package dev.kubesim.apiserver.internal.crd;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Remembers the latest results of a pure function. Every run of a scenario installs the same CRDs in a new server, and
 * this spares it compiling them again. It changes no answer.
 */
final class Memo<K, V> {
  private final int capacity;
  private final Function<K, V> function;
  private final Map<K, V> results = new LinkedHashMap<>(16, 0.75f, true);

  Memo(int capacity, Function<K, V> function) {
    this.capacity = capacity;
    this.function = function;
  }

  V get(K key) {
    synchronized (results) {
      V known = results.get(key);
      if (known != null) {
        return known;
      }
    }
    V made = function.apply(key);
    synchronized (results) {
      results.put(key, made);
      if (results.size() > capacity) {
        results.remove(results.keySet().iterator().next());
      }
    }
    return made;
  }
}
