package dev.holdfast.adapters.cli.spreadsheet.layout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.protobuf.FieldMask;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which column stands where in a file. */
public final class Header {
  private static final Pattern MAP_ENTRY = Pattern.compile("(?s)(\\w+)\\s*\\.\\s*(.+)");
  private static final Pattern WORD_BREAKS = Pattern.compile("[\\s\\p{Z}_-]");

  private final Layout layout;
  private final SheetLine line;

  private final Map<SheetColumn, Integer> positions = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();

  /** Refuses a header with all its faults at once: a column left out silently would lose data. */
  public Header(Layout layout, SheetLine line) {
    this.layout = layout;
    this.line = line;
    if (line.number() > 1) {
      notes.add("line " + line.number() + " is the header; what stands above it is skipped.");
    }
    List<String> faults = new ArrayList<>();
    for (int position = 0; position < line.filledWidth(); position++) {
      String cell = line.cell(position).text();
      SheetColumn column = column(layout, cell);
      if (cell.isBlank()) {
        continue;
      }
      if (column == null) {
        faults.add("the column " + RowFault.quote(cell) + " is unknown");
      } else if (positions.putIfAbsent(column, position) != null) {
        faults.add("the column " + column.name() + " appears twice");
      } else {

        noteIfRestyled(cell, column);
      }
    }
    if (!has(SheetColumn.ID)) {
      faults.add("the column id is missing");
    }
    for (SheetColumn amount : layout.columns()) {
      if (amount.form() == SheetColumn.Form.AMOUNT
          && has(amount) != has(layout.currencyOf(amount))) {
        faults.add(
            "the columns %s and %s must come together"
                .formatted(amount.name(), layout.currencyOf(amount).name()));
      }
    }
    if (!faults.isEmpty()) {
      throw new SheetException(
          "line " + line.number() + ": " + String.join("; ", faults) + ". " + help(layout));
    }
  }

  /**
   * If the case of the map's name was changed, the key's may be too, which makes it another key.
   */
  private void noteIfRestyled(String cell, SheetColumn column) {
    String key = column.key();
    if (key != null && !cell.strip().startsWith(column.field())) {
      notes.add(
          "%s is read as the attribute key %s."
              .formatted(RowFault.quote(cell), RowFault.quote(key)));
    }
  }

  /** The column that a header's cell names, in whatever case and spacing. */
  static @Nullable SheetColumn column(Layout layout, String cell) {
    Matcher entry = MAP_ENTRY.matcher(cell.strip());
    for (String map : layout.maps()) {
      if (entry.matches() && entry.group(1).equalsIgnoreCase(map)) {
        // Keys keep their case, unless the whole heading is in capitals.
        boolean capitals = cell.equals(cell.toUpperCase(Locale.ROOT));
        String key = entry.group(2);
        return SheetColumn.entryWritten(map, capitals ? key.toLowerCase(Locale.ROOT) : key);
      }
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
            layout.columns().stream().map(SheetColumn::name).collect(joining(", ")),
            layout.maps().stream().map(map -> ", " + map + ".KEY").collect(joining()));
  }

  public void noteFirst(String note) {
    notes.add(0, note);
  }

  /** What was assumed in finding and reading the header, for the author to check. */
  public List<String> notes() {
    return notes;
  }

  public SheetLine line() {
    return line;
  }

  public Layout layout() {
    return layout;
  }

  public Set<SheetColumn> columns() {
    return positions.keySet();
  }

  /** What a row with a version sets: each field and map entry that has a column. */
  public FieldMask updateMask() {
    Set<SheetColumn.Form> unnamed =
        Set.of(SheetColumn.Form.ID, SheetColumn.Form.VERSION, SheetColumn.Form.CURRENCY);
    var paths =
        columns().stream().filter(each -> !unnamed.contains(each.form())).map(SheetColumn::path);
    return FieldMask.newBuilder().addAllPaths(paths.sorted().toList()).build();
  }

  public boolean has(SheetColumn column) {
    return positions.containsKey(column);
  }

  public int position(SheetColumn column) {
    return requireNonNull(positions.get(column));
  }

  /** The row's cell in this column, blank if the file has no such column. */
  public Cell cell(SheetLine row, SheetColumn column) {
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
