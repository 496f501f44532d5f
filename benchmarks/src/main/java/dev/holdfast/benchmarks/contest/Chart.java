package dev.holdfast.benchmarks.contest;

import java.util.List;

/** The rates as bars, with a panel and a scale for each workload that has peers in it. */
final class Chart {
  private static final int COLUMNS = 2;
  private static final int PANEL_WIDTH = 420;
  private static final int PANEL_HEIGHT = 125;
  private static final int LONGEST_BAR = 260;
  private static final int LINE = 21;

  private static final String PAGE =
      """
      <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" \
      font-size="13" fill="#1f2328">
      <rect width="100%%" height="100%%" fill="white"/>
      <text x="16" y="26" fill="#59636e">Operations a second: longer is better</text>
      %s</svg>
      """;
  private static final String PANEL =
      """
      <g transform="translate(%d %d)">
      <text font-weight="bold">%s</text>
      %s</g>
      """;
  private static final String BAR =
      """
      <g transform="translate(76 %d)"><text x="-8" text-anchor="end">%s</text>\
      <rect y="-12" width="%d" height="16" fill="%s"/><text x="%d">%,.0f</text></g>
      """;

  private Chart() {}

  static String svg(Results results) {
    var panels = new StringBuilder();
    int count = 0;
    for (Workload workload : Workload.values()) {
      // An open loop's rate is given, not measured.
      if (workload != Workload.OPEN_LOOP && results.contenders(workload).size() > 1) {
        int x = 16 + count % COLUMNS * PANEL_WIDTH;
        int y = 58 + count / COLUMNS * PANEL_HEIGHT;
        panels.append(PANEL.formatted(x, y, workload.title, bars(results, workload)));
        count++;
      }
    }
    int rows = (count + COLUMNS - 1) / COLUMNS;
    return PAGE.formatted(COLUMNS * PANEL_WIDTH + 16, rows * PANEL_HEIGHT + 40, panels);
  }

  private static String bars(Results results, Workload workload) {
    List<Name> names = results.contenders(workload);
    double best =
        names.stream().mapToDouble(name -> results.rate(workload, name)).max().orElseThrow();
    var bars = new StringBuilder();
    for (Name name : names) {
      double rate = results.rate(workload, name);
      long length = Math.max(1, Math.round(LONGEST_BAR * rate / best));
      String colour = name == Name.HOLDFAST ? "#0969da" : "#afb8c1";
      int y = (names.indexOf(name) + 1) * LINE;
      bars.append(BAR.formatted(y, name.title, length, colour, length + 6, rate));
    }
    return bars.toString();
  }
}
