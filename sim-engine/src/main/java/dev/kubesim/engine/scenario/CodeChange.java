package dev.kubesim.engine.scenario;

import java.util.List;

/** How the classes and jars that a search has run have changed since. */
public sealed interface CodeChange {
  /** Only the method bodies of these classes, if of any. They are in folders, and are given by binary name. */
  record Bodies(List<String> classNames) implements CodeChange {}

  /** Anything else in a folder. */
  record Folders() implements CodeChange {}

  /** A jar, or which jars there are. */
  record Jars() implements CodeChange {}
}
