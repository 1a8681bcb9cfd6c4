package dev.kubesim.engine.internal.format;

/** The two points on which a scenario file is read more carefully than kubectl reads a manifest. */
enum Dialect {
  /** A repeated key is an error, and a key written out wins over one merged in with {@code <<}. */
  SCENARIO,
  /** Whichever comes last wins. Charts do repeat keys, and kubectl takes them. */
  KUBECTL
}
