package dev.holdfast.bootstrap.cli.csv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVParser;

/** Finds the header below whatever title a file has, and with it the separator. */
final class HeaderSearch {
  private static final int MAX_LINES = 100;
  private static final char[] SEPARATORS = {',', ';', '\t', '|'};
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  private HeaderSearch() {}

  private record Candidate(Line line, int offset, char separator, long knownColumns) {}

  /** Searches the first part of a file's text. */
  static Header find(Layout layout, String text) {
    List<Candidate> candidates = new ArrayList<>();
    Matcher lineEnd = LINE_END.matcher(text);
    for (int number = 1, offset = 0; number <= MAX_LINES; number++, offset = lineEnd.end()) {
      for (char separator : SEPARATORS) {
        List<String> cells = firstRow(text.substring(offset), new Dialect(separator, true));
        long known = cells.stream().filter(cell -> Header.column(layout, cell) != null).count();
        var candidate = new Candidate(new Line(number, cells), offset, separator, known);
        // One known name may be part of a title, as in "Version,3".
        if (known >= 2) {
          return header(layout, text, candidate, candidates);
        }
        candidates.add(candidate);
      }
      if (!lineEnd.find()) {
        break;
      }
    }
    return candidates.stream()
        .filter(candidate -> candidate.knownColumns > 0)
        .findFirst()
        .map(candidate -> header(layout, text, candidate, List.of()))
        .orElseThrow(() -> noHeader(layout, text));
  }

  private static Header header(Layout layout, String text, Candidate found, List<Candidate> above) {
    for (Candidate title : above) {
      if (title.separator == found.separator && isRow(title.line, found.line)) {
        throw new CsvException(
            "line %s looks like a row but stands above the header on line %s. Move or remove it."
                .formatted(title.line.number(), found.line.number()));
      }
    }
    List<String> asWritten =
        firstRow(text.substring(found.offset), new Dialect(found.separator, false));
    boolean padded = !asWritten.equals(found.line.cells());
    return new Header(layout, found.line, new Dialect(found.separator, padded));
  }

  /** Sorting a sheet can move its header down, and the rows above it must not pass for a title. */
  private static boolean isRow(Line line, Line header) {
    long filled = line.cells().stream().filter(cell -> !cell.isBlank()).count();
    int width = header.cells().size();
    return line.cells().size() == width && filled > 2 && filled > width / 2;
  }

  private static List<String> firstRow(String text, Dialect dialect) {
    try (CSVParser parser = CSVParser.parse(text, dialect.format())) {
      return parser.stream().findFirst().map(row -> row.toList()).orElse(List.of());
    } catch (IOException | UncheckedIOException notCsv) {
      return List.of();
    }
  }

  private static CsvException noHeader(Layout layout, String text) {
    if (text.isBlank()) {
      return new CsvException("the file is empty.");
    }
    if (text.indexOf('\0') >= 0) {
      return new CsvException(
          "the file is not text in this encoding. Save it as CSV UTF-8, or name its encoding, as in"
              + " --encoding UTF-16LE.");
    }
    return new CsvException(
        "there is no header in the first %s lines. %s".formatted(MAX_LINES, Header.help(layout)));
  }
}
