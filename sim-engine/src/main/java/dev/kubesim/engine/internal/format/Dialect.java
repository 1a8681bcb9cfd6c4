package dev.kubesim.engine.internal.format;

/** The points on which scenario files, manifests and replay files are read differently. */
enum Dialect {
  /** A repeated key is an error, and a key written out wins over one merged in with {@code <<}. */
  SCENARIO,
  /** Whichever comes last wins. Charts do repeat keys, and kubectl takes them. */
  KUBECTL,
  /** As {@link #KUBECTL}, but keys stay in their order, and there is room for the levels around a manifest. */
  REPLAY
}
