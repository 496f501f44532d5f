package dev.holdfast.adapters.cli.spreadsheet.layout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which column stands where in a file. */
public final class Header {
  private static final Pattern ATTRIBUTE = Pattern.compile("(?is)(attributes)\\s*\\.\\s*(.+)");
  private static final Pattern WORD_BREAKS = Pattern.compile("[\\s\\p{Z}_-]");

  private final SheetLine line;
  private final List<Column> columns = new ArrayList<>();
  private final Map<String, Integer> positions = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();

  /** Refuses a header with all its faults at once: a column left out silently would lose data. */
  public Header(Layout layout, SheetLine line) {
    this.line = line;
    if (line.number() > 1) {
      notes.add("line " + line.number() + " is the header; what stands above it is skipped.");
    }
    List<String> faults = new ArrayList<>();
    for (int position = 0; position < line.filledWidth(); position++) {
      String cell = line.cell(position).text();
      Column column = column(layout, cell);
      if (cell.isBlank()) {
        continue;
      }
      if (column == null) {
        faults.add("the column " + RowFault.quote(cell) + " is unknown");
      } else if (positions.putIfAbsent(column.name(), position) != null) {
        faults.add("the column " + column.name() + " appears twice");
      } else {
        columns.add(column);
        noteIfRestyled(cell, column);
      }
    }
    if (!columns.contains(Column.ID)) {
      faults.add("the column id is missing");
    }
    if (columns.contains(layout.amount()) != positions.containsKey(Column.CURRENCY)) {
      faults.add("the columns " + layout.amount().name() + " and currency must come together");
    }
    if (!faults.isEmpty()) {
      throw new SheetException(
          "line " + line.number() + ": " + String.join("; ", faults) + ". " + help(layout));
    }
  }

  /** Whoever restyled "attributes" may have restyled the key too, and so named another one. */
  private void noteIfRestyled(String cell, Column column) {
    String key = column.key();
    if (key != null && !cell.strip().startsWith("attributes")) {
      notes.add(
          "%s is read as the attribute key %s."
              .formatted(RowFault.quote(cell), RowFault.quote(key)));
    }
  }

  /** The column that a header's cell names, in whatever case and spacing. */
  static @Nullable Column column(Layout layout, String cell) {
    Matcher attribute = ATTRIBUTE.matcher(cell.strip());
    if (layout.hasAttributes() && attribute.matches()) {
      // Keys keep their case, but a heading put in capitals as a whole has none left to keep.
      String key = attribute.group(2);
      boolean capitals =
          attribute.group(1).equals("ATTRIBUTES") && key.equals(key.toUpperCase(Locale.ROOT));
      return Column.attributeWritten(capitals ? key.toLowerCase(Locale.ROOT) : key);
    }
    String letters = WORD_BREAKS.matcher(cell).replaceAll("");
    return layout.columns().stream()
        .filter(column -> column.name().replace("_", "").equalsIgnoreCase(letters))
        .findFirst()
        .orElse(null);
  }

  static String help(Layout layout) {
    return "The columns for %s are %s%s."
        .formatted(
            layout.collection(),
            layout.columns().stream().map(Column::name).collect(joining(", ")),
            layout.hasAttributes() ? ", attributes.KEY" : "");
  }

  /** What was assumed in reading the header, for the author to check. */
  public List<String> notes() {
    return notes;
  }

  public SheetLine line() {
    return line;
  }

  public List<Column> columns() {
    return columns;
  }

  public boolean has(Column column) {
    return positions.containsKey(column.name());
  }

  public int position(Column column) {
    return requireNonNull(positions.get(column.name()));
  }

  /** The row's cell in the column of this name, blank if the file has no such column. */
  public Cell cell(SheetLine row, String column) {
    Integer position = positions.get(column);
    return position == null ? Cell.BLANK : row.cell(position);
  }

  /** Why the row does not belong under this header, if so. */
  public @Nullable String misfit(SheetLine row) {
    for (int position = 0; position < row.cells().size(); position++) {
      if (!row.cell(position).isBlank() && line.cell(position).text().isBlank()) {
        return "cell " + (position + 1) + " has a value but no heading. Name its column.";
      }
    }
    return row.cells().equals(line.cells()) ? "the row repeats the header. Remove it." : null;
  }
}
