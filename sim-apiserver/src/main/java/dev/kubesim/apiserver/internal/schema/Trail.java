package dev.kubesim.apiserver.internal.schema;

import java.util.ArrayList;
import java.util.List;

/** Where a decoder is in its input, and the unknown or repeated fields that it has met. */
public final class Trail {
  private static final int MOST_REMARKS = 100;

  private final List<Object> steps = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>(0);

  /** Goes into a field, by name, or an item, by number. */
  public void enter(Object step) {
    steps.add(step);
  }

  public void leave() {
    steps.remove(steps.size() - 1);
  }

  public void unknown(String field) {
    if (remarks.size() < MOST_REMARKS) {
      enter(field);
      remarks.add("unknown field \"" + path() + "\"");
      leave();
    }
  }

  public void repeated(String path) {
    if (remarks.size() < MOST_REMARKS) {
      remarks.add("duplicate field \"" + path + "\"");
    }
  }

  public List<String> remarks() {
    return remarks;
  }

  public String path() {
    StringBuilder path = new StringBuilder();
    for (Object step : steps) {
      if (step instanceof Integer) {
        path.append('[').append(step).append(']');
      } else {
        path.append(path.isEmpty() ? "" : ".").append(step);
      }
    }
    return path.toString();
  }
}
