package dev.holdfast.adapters.cli.spreadsheet.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.TextCell;
import dev.holdfast.adapters.cli.spreadsheet.layout.Header;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.adapters.cli.spreadsheet.layout.RecordParts;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import dev.holdfast.client.Records;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Write;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** Makes a row's write, with a request id that is the same whenever and wherever the row recurs. */
final class RowWrites {
  /** Leaves room for the digest in a request id's 128 characters. */
  private static final int ID_PREFIX_LENGTH = 64;

  /** 120 bits, which need only tell apart the rows ever written for one id. */
  private static final int DIGEST_BYTES = 15;

  private final Layout layout;
  private final List<String> paths;
  private final FieldMask mask;
  private final boolean merge;

  RowWrites(Header header, boolean merge) {
    this.layout = header.layout();
    this.paths = header.valueColumns().map(SheetColumn::path).sorted().toList();
    this.mask = Header.mask(header.valueColumns());
    this.merge = merge;
  }

  /** For a row as it stands: a new one, or one that the service will refuse or has seen before. */
  Write of(ParsedRow row, Message read) {
    return write(row, read, read, mask);
  }

  /** Sets only what differs from the record that the author saw. */
  Write of(ParsedRow row, Message read, Message seen, List<SheetColumn> changed) {
    Message meant = row.version() == 0 ? read : RecordParts.edited(layout, seen, read, changed);
    return write(row, read, meant, Header.mask(changed.stream()));
  }

  /** The request id comes from the file alone, because the first import changes the record. */
  private Write write(ParsedRow row, Message read, Message meant, FieldMask mask) {
    Write.Builder write = Write.newBuilder();
    if (row.version() == 0) {
      write
          .getCreateRecordBuilder()
          .setCollection(layout.collection())
          .setRecordId(row.id())
          .setRecord(Records.wrap(meant))
          .setRequestId(requestId(row.id(), read, List.of()));
    } else {
      write
          .getUpdateRecordBuilder()
          .setRecord(Records.wrap(meant))
          .setUpdateMask(mask)
          .setMerge(merge)
          .setRequestId(requestId(row.id(), read, paths));
    }
    return write.build();
  }

  /** The paths count because a blank cell clears its field and a column left out does not. */
  private String requestId(String id, Message record, List<String> paths) {
    StringBuilder values = new StringBuilder(layout.collection());
    layout.cells(record).forEach((column, cell) -> append(values, column, cell));
    values.append('/');
    paths.forEach(path -> append(values, path));
    byte[] digest = Hashing.sha256().hashBytes(values.toString().getBytes(UTF_8)).asBytes();
    // With the id in front, neighbouring rows land on the same pages of the database's index.
    return "import:"
        + id.substring(0, Math.min(id.length(), ID_PREFIX_LENGTH))
        + ":"
        + Base64.getUrlEncoder().encodeToString(Arrays.copyOf(digest, DIGEST_BYTES));
  }

  /** Changing any spelling here would let a row that an earlier release imported go in again. */
  private void append(StringBuilder values, SheetColumn column, Cell cell) {
    if (column.key() != null) {
      boolean attribute = layout.prototype() instanceof Customer;
      append(values, attribute ? column.key() : column.name());
      append(values, attribute ? cell.text() : spell(cell));
    } else if (layout.zeroIsBlank(column) && cell.isBlank()) {
      append(values, "UNSPECIFIED");
    } else {
      append(values, spell(cell));
    }
  }

  private static String spell(Cell cell) {
    return cell.type() == Cell.Content.TEXT ? TextCell.write(cell.text()) : cell.text();
  }

  private static void append(StringBuilder values, String value) {
    values.append(value.length()).append(':').append(value);
  }
}
