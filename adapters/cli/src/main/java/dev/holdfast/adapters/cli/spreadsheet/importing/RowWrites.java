package dev.holdfast.adapters.cli.spreadsheet.importing;

import static com.google.common.base.CaseFormat.LOWER_UNDERSCORE;
import static com.google.common.base.CaseFormat.UPPER_CAMEL;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.TextCell;
import dev.holdfast.adapters.cli.spreadsheet.layout.Header;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import dev.holdfast.v1.Write;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Makes a row's write, with a request id that is the same whenever and wherever the row recurs. */
final class RowWrites {
  /** Leaves room for the digest in a request id's 128 characters. */
  private static final int ID_PREFIX_LENGTH = 64;

  /** 120 bits, which need only tell apart the rows ever written for one id. */
  private static final int DIGEST_BYTES = 15;

  private final Layout layout;
  private final String kind;
  private final FieldMask mask;
  private final boolean merge;

  RowWrites(Header header, boolean merge) {
    this.layout = header.layout();
    this.kind =
        UPPER_CAMEL.to(LOWER_UNDERSCORE, layout.prototype().getDescriptorForType().getName());
    this.mask = header.updateMask();
    this.merge = merge;
  }

  /**
   * The request id comes from the file alone, because the first import changes the record.
   *
   * @param read the row as it stands
   * @param meant the same, with the stored value wherever a cell differs but was not edited
   */
  Write of(ParsedRow row, Message read, Message meant) {
    boolean creates = row.version() == 0;
    String requestId = requestId(row.id(), read, creates ? List.of() : mask.getPathsList());
    Map<String, ?> fields =
        creates
            ? Map.of(kind, meant, "request_id", requestId, kind + "_id", row.id())
            : Map.of(kind, meant, "request_id", requestId, "update_mask", mask, "merge", merge);
    // Each kind's requests have the same fields, so they are found by name.
    FieldDescriptor slot =
        Write.getDescriptor().findFieldByName((creates ? "create_" : "update_") + kind);
    Message.Builder request = Write.newBuilder().newBuilderForField(slot);
    fields.forEach(
        (name, value) -> request.setField(slot.getMessageType().findFieldByName(name), value));
    return Write.newBuilder().setField(slot, request.build()).build();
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
      append(values, layout.maps().size() == 1 ? column.key() : column.name());
      append(values, cell.text());
    } else if (column.form() == SheetColumn.Form.ENUM && cell.isBlank()) {
      append(values, "UNSPECIFIED");
    } else {
      append(values, cell.type() == Cell.Content.TEXT ? TextCell.write(cell.text()) : cell.text());
    }
  }

  private static void append(StringBuilder values, String value) {
    values.append(value.length()).append(':').append(value);
  }
}
