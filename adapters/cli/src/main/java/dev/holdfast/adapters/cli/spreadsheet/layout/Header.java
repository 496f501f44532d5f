package dev.holdfast.adapters.cli.spreadsheet.layout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.protobuf.FieldMask;
import dev.holdfast.adapters.cli.spreadsheet.cell.BadCellException;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn.Form;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which column stands where in a file. */
public final class Header {
  private static final Pattern MAP_ENTRY = Pattern.compile("(?s)(\\w[\\w -]*+)\\s*\\.\\s*(.+)");
  private static final Pattern KEY_AND_SUFFIX = Pattern.compile("(?s)(`.*`|[^.]+)((?:\\.[^`]*)?)");
  private static final CharMatcher WORD_BREAKS =
      CharMatcher.whitespace().or(CharMatcher.anyOf("_-"));

  private final Layout layout;
  private final SheetLine line;

  private final Map<SheetColumn, Integer> positions = new LinkedHashMap<>();
  private final List<SheetColumn> imported;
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
    imported = columns().stream().filter(column -> !layout.isComputed(column)).toList();
    for (SheetColumn column : imported) {
      boolean amount = column.form() == Form.AMOUNT;
      if ((amount || column.form() == Form.CURRENCY) && !has(layout.partnerOf(column))) {
        String partner = layout.partnerOf(column).name();
        faults.add(
            "the columns %s and %s must come together"
                .formatted(amount ? column.name() : partner, amount ? partner : column.name()));
      }
    }
    columns().stream()
        .filter(layout::isComputed)
        .map(SheetColumn::field)
        .distinct()
        .forEach(field -> notes.add(field + " is computed, so it is not imported."));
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
          "%s is read as the %skey %s."
              .formatted(
                  RowFault.quote(cell),
                  column.field().equals("attributes") ? "attribute " : "",
                  RowFault.quote(key)));
    }
  }

  /** The column that a header's cell names, in whatever case and spacing. */
  static @Nullable SheetColumn column(Layout layout, String cell) {
    Matcher entry = MAP_ENTRY.matcher(cell.strip());
    for (String field : layout.keyedFields()) {
      if (entry.matches() && letters(entry.group(1)).equalsIgnoreCase(letters(field))) {
        // Keys keep their case, unless the whole heading was put in capitals.
        boolean capitals =
            cell.equals(cell.toUpperCase(Locale.ROOT)) && !entry.group(1).equals(field);
        String rest = entry.group(2);
        return keyed(layout, field, capitals ? rest.toLowerCase(Locale.ROOT) : rest);
      }
    }
    return named(layout.columns(), SheetColumn::name, cell);
  }

  /** The column for what follows the name of a map or a keyed list, such as "home.city". */
  private static @Nullable SheetColumn keyed(Layout layout, String field, String rest) {
    List<SheetColumn> columns = layout.columnsPerKey(field);
    Matcher parts = KEY_AND_SUFFIX.matcher(rest);
    boolean keyAlone = columns.size() == 1 && columns.get(0).suffix().isEmpty();
    if (!keyAlone && !parts.matches()) {
      return null;
    }
    SheetColumn column =
        keyAlone ? columns.get(0) : named(columns, SheetColumn::suffix, parts.group(2));
    String key = SheetColumn.unquote(keyAlone ? rest : parts.group(1).strip());
    try {
      return column == null
          ? null
          : column.withKey(RecordParts.canonicalKey(layout.field(field), key));
    } catch (BadCellException noSuchKey) {
      return null;
    }
  }

  /** The column of exactly this name, or else the only one that it can mean. */
  private static @Nullable SheetColumn named(
      List<SheetColumn> columns, Function<SheetColumn, String> name, String text) {
    String letters = letters(text);
    List<SheetColumn> alike =
        columns.stream()
            .filter(each -> letters(name.apply(each)).equalsIgnoreCase(letters))
            .toList();
    return alike.stream()
        .filter(each -> alike.size() == 1 || name.apply(each).equals(text.strip()))
        .findAny()
        .orElse(null);
  }

  private static String letters(String text) {
    return WORD_BREAKS.removeFrom(text);
  }

  static String help(Layout layout) {
    Stream<SheetColumn> keyed =
        layout.keyedFields().stream().flatMap(field -> layout.columnsPerKey(field).stream());
    return "The columns for %s are %s."
        .formatted(
            layout.collection(),
            Stream.concat(layout.columns().stream(), keyed)
                .map(SheetColumn::name)
                .collect(joining(", ")));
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

  /** All but the computed ones. */
  public List<SheetColumn> imported() {
    return imported;
  }

  /** Those whose values a row with a version sets. A currency is part of its amount. */
  public Stream<SheetColumn> valueColumns() {
    Set<Form> others = Set.of(Form.ID, Form.VERSION, Form.CURRENCY);
    return imported.stream().filter(column -> !others.contains(column.form()));
  }

  /** Names each field, entry and item that one of these columns is in. */
  public static FieldMask mask(Stream<SheetColumn> columns) {
    List<String> paths = columns.map(SheetColumn::maskPath).distinct().sorted().toList();
    return FieldMask.newBuilder().addAllPaths(paths).build();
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
