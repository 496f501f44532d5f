package dev.holdfast.benchmarks.report;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A Markdown table, padded so that it also reads well in a terminal. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  public Table(List<String> header) {
    rows.add(header);
    rows.add(header.stream().map(title -> "---").toList());
  }

  public void add(List<String> row) {
    rows.add(row);
  }

  /** A time with about three significant digits, in the unit that suits it. */
  public static String time(double nanos) {
    if (nanos < 1e6) {
      return "%.0f µs".formatted(nanos / 1e3);
    }
    return nanos < 1e9 ? "%.1f ms".formatted(nanos / 1e6) : "%.2f s".formatted(nanos / 1e9);
  }

  public static String outcome(boolean met) {
    return met ? "met" : "**missed**";
  }

  @Override
  public String toString() {
    return rows.stream().map(this::line).collect(Collectors.joining());
  }

  private String line(List<String> row) {
    return IntStream.range(0, row.size())
        .mapToObj(column -> Strings.padEnd(row.get(column), width(column), ' '))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private int width(int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }
}
