package dev.kubesim.engine.internal.fault;

/**
 * What came of a request or a call in one run, by which a search tells whether a fault there is worth a try.
 *
 * @param wrote whether it changed an object, or was a call, which may have changed anything
 * @param conditional whether it was an edit that carried a resourceVersion
 */
public record Sequel(boolean wrote, boolean conditional) {
  public static final Sequel NONE = new Sequel(false, false);
}
