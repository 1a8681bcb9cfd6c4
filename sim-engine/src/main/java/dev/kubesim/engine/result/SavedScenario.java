package dev.kubesim.engine.result;

import java.io.Serializable;
import java.util.List;

/**
 * A scenario as it may be written to a file: with a numbered marker in place of each Secret's value and credential.
 *
 * @param document as JSON
 * @param withheld what the markers stand for; the first is number 1
 * @param failsWithStandIns whether its failure was seen again with made-up values in place of those
 */
public record SavedScenario(String document, List<Withheld> withheld, boolean failsWithStandIns)
    implements
      Serializable {
  /**
   * Where to find a value in the scenario that it came from, and what a stand-in for it must be like.
   *
   * @param place such as {@code Secret login stringData.password}
   * @param encoded whether the text there is base64, which the two numbers after this then count in the bytes of
   * @param before how many bytes there come before the value
   * @param length in bytes, as {@code kubectl describe} shows it
   */
  public record Withheld(String place, boolean encoded, int before, int after, int length, boolean isNumber)
      implements
        Serializable {}
}
