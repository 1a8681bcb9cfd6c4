package dev.kubesim.engine.scenario;

import java.util.OptionalInt;

/** The objects that a step acts on, named as for kubectl. */
public sealed interface Target {
  /** A kind, or a singular, plural or short name, perhaps followed by {@code .group}. */
  String resource();

  String namespace();

  /** One object. */
  record Named(String resource, String name, String namespace) implements Target {
    @Override
    public String toString() {
      return resource + "/" + name;
    }
  }

  /**
   * The objects that match a label selector and are not being deleted.
   *
   * @param limit if more match, the run's seed picks this many
   */
  record Selected(String resource, String selector, OptionalInt limit, String namespace) implements Target {
    @Override
    public String toString() {
      return "a " + resource + (selector.isEmpty() ? "" : " with " + selector);
    }
  }
}
