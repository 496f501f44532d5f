package dev.holdfast.adapters.cli.spreadsheet.importing;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.file.CheckedRows;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import dev.holdfast.client.HoldfastException;
import io.grpc.Status;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Refuses a row whose id is what a spreadsheet makes of another record's, as 7 is of 007. Lists are
 * in order of id, so for whole numbers it reads only the records whose ids start with a zero.
 */
final class DamagedIds {
  private static final Pattern NUMBER = Pattern.compile("[0-9]+(\\.[0-9]*)?");

  private record StoredId(String id, long version) {}

  private final Iterator<? extends Message> stored;
  private final CheckedRows file;

  /** The records that the file lacks, by the id that it has in their place. */
  private final Multimap<String, StoredId> replaced = ArrayListMultimap.create();

  private String lastListed = "";

  DamagedIds(Iterable<? extends Message> stored, CheckedRows file) {
    this.stored = stored.iterator();
    this.file = file;
  }

  void check(ParsedRow row) {
    if (row.isRefused()
        || row.cell(SheetColumn.ID).type() == Cell.Content.TEXT
        || !NUMBER.matcher(row.id()).matches()) {
      return;
    }
    // A fraction may have lost zeros at its end too, whatever digit it starts with.
    listUpTo(row.id().contains(".") ? "A" : "1");
    for (StoredId other : replaced.get(row.id())) {
      // No export had the record at a version that it has yet to reach.
      if (other.version >= row.version()) {
        String cause =
            "\"%s\" looks like the id \"%s\", turned into a number. Put that back, or add"
                + " --as-written if you mean it.";
        row.refuse(
            List.of(new RowFault(SheetColumn.ID.name(), cause.formatted(row.id(), other.id))));
      }
    }
  }

  private void listUpTo(String end) {
    while (lastListed.compareTo(end) < 0 && hasMore()) {
      Message record = stored.next();
      lastListed = Cell.id((String) FieldValues.get(record, "name")).text();
      if (NUMBER.matcher(lastListed).matches() && !file.hasNumericId(lastListed)) {
        String asNumber = new BigDecimal(lastListed).stripTrailingZeros().toPlainString();
        if (file.hasNumericId(asNumber)) {
          replaced.put(
              asNumber, new StoredId(lastListed, (Long) FieldValues.get(record, "version")));
        }
      }
    }
  }

  /** A list ends in INTERNAL if it left out an unreadable record, which must not stop an import. */
  private boolean hasMore() {
    try {
      return stored.hasNext();
    } catch (HoldfastException e) {
      if (e.code() != Status.Code.INTERNAL) {
        throw e;
      }
      return false;
    }
  }
}
