package dev.holdfast.adapters.cli.spreadsheet.file;

import dev.holdfast.adapters.cli.spreadsheet.cell.CsvCell;
import dev.holdfast.adapters.cli.spreadsheet.layout.HeaderSearch;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetException;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetLine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * How a CSV file sets its cells apart, as its header shows.
 *
 * @param padded whether spaces around cells are layout, as in {@code id, email}, and not text
 */
record Dialect(char separator, boolean padded) {
  private static final char[] SEPARATORS = {',', ';', '\t', '|'};
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  record Found(Dialect dialect, SheetLine header) {}

  /** Searches the first part of a file's text for the header, with each separator. */
  static Found find(Layout layout, String text) {
    // Without its byte order mark, UTF-16 passes for UTF-8 with a NUL after each letter.
    if (text.lines().findFirst().orElse("").indexOf('\0') >= 0) {
      throw new SheetException(
          "the file is not text in this encoding. Save it as CSV UTF-8, or name its encoding, as in"
              + " --encoding UTF-16LE.");
    }
    List<Integer> starts = new ArrayList<>(List.of(0));
    for (Matcher end = LINE_END.matcher(text);
        starts.size() < HeaderSearch.MAX_LINES && end.find(); ) {
      starts.add(end.end());
    }
    Map<Dialect, List<SheetLine>> readings = new LinkedHashMap<>();
    for (char separator : SEPARATORS) {
      Dialect dialect = new Dialect(separator, true);
      List<SheetLine> lines = new ArrayList<>();
      starts.forEach(start -> lines.add(dialect.firstRow(lines.size() + 1, text.substring(start))));
      readings.put(dialect, lines);
    }
    SheetLine header = HeaderSearch.find(layout, List.copyOf(readings.values()));
    char separator =
        readings.entrySet().stream()
            .filter(reading -> reading.getValue().contains(header))
            .findFirst()
            .orElseThrow()
            .getKey()
            .separator;
    String rest = text.substring(starts.get((int) header.number() - 1));
    SheetLine asWritten = new Dialect(separator, false).firstRow(header.number(), rest);
    return new Found(new Dialect(separator, !asWritten.equals(header)), header);
  }

  static SheetLine line(long number, CSVRecord record) {
    return new SheetLine(number, Arrays.stream(record.values()).map(CsvCell::read).toList());
  }

  CSVFormat format() {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(padded)
        .get();
  }

  private SheetLine firstRow(long number, String text) {
    SheetLine none = new SheetLine(number, List.of());
    try (CSVParser parser = CSVParser.parse(text, format())) {
      return parser.stream().findFirst().map(record -> line(number, record)).orElse(none);
    } catch (IOException | UncheckedIOException notCsv) {
      return none;
    }
  }
}
