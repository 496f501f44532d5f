package dev.holdfast.adapters.cli.spreadsheet.importing;

import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.CellDamage;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.file.SheetReader;
import dev.holdfast.adapters.cli.spreadsheet.layout.Header;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A row beside the record that its author saw: what was edited, and what a spreadsheet did. */
final class Comparison {
  /** Calc takes LF CR for one line end too. */
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n\r?");

  /** What a spreadsheet makes of these is either the same value, or unreadable. */
  private static final Set<SheetColumn.Form> READ_STRICTLY =
      Set.of(SheetColumn.Form.DATE, SheetColumn.Form.TIMESTAMP, SheetColumn.Form.TRUTH);

  private final List<CellChange> changes = new ArrayList<>();
  private final List<RowFault> damage = new ArrayList<>();
  private final List<SheetColumn> changed = new ArrayList<>();

  /**
   * Compares the columns that the file has.
   *
   * @param stored for a new record, an empty one
   */
  Comparison(SheetReader sheet, ParsedRow row, Message read, Message stored) {
    Layout layout = sheet.header().layout();
    Map<SheetColumn, Cell> before = layout.cells(stored);
    Map<SheetColumn, Cell> after = layout.cells(read);
    for (SheetColumn column : sheet.header().imported()) {
      Cell from = before.getOrDefault(column, Cell.BLANK);
      Cell to = after.getOrDefault(column, Cell.BLANK);
      if (to.isBlank()) {
        to = Cell.textOrBlank(layout.hints().defaults().getOrDefault(column.name(), ""));
      }
      if (from.equals(to) || column.equals(SheetColumn.ID) || column.equals(SheetColumn.VERSION)) {
        continue;
      }
      // The cell differs only because a spreadsheet cannot keep the stored value.
      if (sheet.standsFor(to, from) || readsTheSame(from, to)) {
        continue;
      }
      changed.add(column);
      CellChange change = CellChange.of(column, from, to);
      changes.add(change);
      String cause =
          READ_STRICTLY.contains(column.form())
              ? null
              : CellDamage.of(from, to, row.cell(column), row.cellAfter(column));
      if (cause != null) {
        refuse(change, "", cause);
      } else if (from.isBlank() && column.key() != null) {
        checkHeading(sheet.header(), column, before.keySet());
      }
    }
  }

  private static boolean readsTheSame(Cell from, Cell to) {
    return from.isBlank() == to.isBlank() && plain(from.text()).equals(plain(to.text()));
  }

  /** With one kind of line end, and one way of encoding each accent. */
  private static String plain(String text) {
    return Normalizer.normalize(LINE_END.matcher(text).replaceAll("\n"), Normalizer.Form.NFC);
  }

  /** Under a damaged heading, each record's value would be saved again with a new key. */
  private void checkHeading(
      Header header, SheetColumn column, Iterable<SheetColumn> storedColumns) {
    for (SheetColumn stored : storedColumns) {
      if (header.has(stored) || !stored.field().equals(column.field())) {
        continue;
      }
      String cause =
          plain(stored.name()).equals(plain(column.name()))
              ? "with other line ends or accents"
              : CellDamage.toText(stored.name(), column.name());
      if (cause != null) {
        refuse(
            CellChange.of(column, Cell.text(stored.name()), Cell.text(column.name())),
            "the heading ",
            cause);
      }
    }
  }

  private void refuse(CellChange change, String what, String cause) {
    damage.add(
        new RowFault(
            change.column(),
            "%s%s looks like the stored %s, %s. Put that back, or add --as-written if you mean it."
                .formatted(what, change.to(), change.from(), cause)));
  }

  List<CellChange> changes() {
    return changes;
  }

  List<RowFault> damage() {
    return damage;
  }

  /** The columns of {@link #changes}. */
  List<SheetColumn> changed() {
    return changed;
  }
}
