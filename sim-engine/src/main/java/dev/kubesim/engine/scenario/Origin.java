package dev.kubesim.engine.scenario;

/**
 * Where a part of a scenario was written, for error messages. It has no effect on a run.
 *
 * @param line counted from 1, or 0 for the file as a whole
 */
public record Origin(String file, int line) {
  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
