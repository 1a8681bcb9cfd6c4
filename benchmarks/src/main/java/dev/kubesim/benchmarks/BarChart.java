package dev.kubesim.benchmarks;

import java.util.Locale;
import java.util.Map;

/** Runs a second as horizontal bars, each with its spread, in SVG that reads on a light page and a dark one. */
final class BarChart {
  private static final int LEFT = 190;
  private static final int WIDEST = 400;
  private static final int ROW = 34;

  private BarChart() {}

  static String of(Map<String, Spread> rates) {
    double scale = WIDEST / rates.values().stream().mapToDouble(Spread::high).max().orElseThrow();
    StringBuilder svg = new StringBuilder(String.format(Locale.ROOT, """
        <svg xmlns="http://www.w3.org/2000/svg" width="680" height="%d" font-family="sans-serif" font-size="14">
        <rect width="100%%" height="100%%" fill="white"/>
        <text x="10" y="22" font-weight="bold">Runs a second: the median, and the middle four fifths</text>
        """, 44 + ROW * rates.size()));
    int top = 38;
    for (Map.Entry<String, Spread> bar : rates.entrySet()) {
      Spread rate = bar.getValue();
      svg.append(String.format(Locale.ROOT, """
          <text x="%1$d" y="%2$d" dx="-10" dy="17" text-anchor="end">%3$s</text>
          <rect x="%1$d" y="%2$d" width="%4$.1f" height="24" fill="#5b93e0"/>
          <path d="M%5$.1f,%2$dm0,12H%6$.1f" stroke="black"/>
          <text x="%6$.1f" y="%2$d" dx="8" dy="17">%7$.1f</text>
          """, LEFT, top, bar.getKey(), rate.median() * scale, LEFT + rate.low() * scale, LEFT + rate.high() * scale,
          rate.median()));
      top += ROW;
    }
    return svg + "</svg>\n";
  }
}
