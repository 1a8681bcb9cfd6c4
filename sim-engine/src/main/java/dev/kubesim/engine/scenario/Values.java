package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.json.Json;
import java.util.List;

/** What a generated value is drawn from. Earlier values are simpler, so a failure shrinks towards them. */
public sealed interface Values {
  int size();

  /** The value at an index below {@link #size}. */
  Json get(int index);

  /** Whole numbers, with both ends included. */
  record Range(int from, int to) implements Values {
    public Range {
      if (from > to || (long) to - from >= Integer.MAX_VALUE) {
        throw new IllegalArgumentException("a range must run upwards, over fewer than 2^31 numbers");
      }
    }

    @Override
    public int size() {
      return to - from + 1;
    }

    @Override
    public Json get(int index) {
      return Json.of(from + index);
    }
  }

  /** Any one of these. */
  record OneOf(List<Json> choices) implements Values {
    public OneOf {
      if (choices.isEmpty()) {
        throw new IllegalArgumentException("\"oneOf\" needs at least one value");
      }
    }

    @Override
    public int size() {
      return choices.size();
    }

    @Override
    public Json get(int index) {
      return choices.get(index);
    }
  }
}
