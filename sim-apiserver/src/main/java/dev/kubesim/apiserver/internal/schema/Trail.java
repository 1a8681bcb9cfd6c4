package dev.kubesim.apiserver.internal.schema;

import dev.kubesim.apiserver.internal.status.ApiFailure;
import java.util.ArrayList;
import java.util.List;

/** Where a decoder is in its input, and the unknown or repeated fields that it has met. */
public final class Trail {
  private static final int MOST_REMARKS = 100;
  private static final int MOST_WORK = 1_000_000;

  private final List<Object> steps = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>(0);
  private int work;
  private int unknownFields;

  /** Goes into a field, by name, or an item, by number. */
  public void enter(Object step) {
    spend(1);
    steps.add(step);
  }

  /** Defaults can make a small body stand for a vast object, so the work of decoding has a limit of its own. */
  void spend(int more) {
    work += more;
    if (work > MOST_WORK) {
      throw ApiFailure.tooLarge("with its defaults, the object has too many parts");
    }
  }

  int work() {
    return work;
  }

  /** Counts those past the last remark too. */
  int unknownFields() {
    return unknownFields;
  }

  public void leave() {
    steps.remove(steps.size() - 1);
  }

  public void unknown(String field) {
    unknownFields++;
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
