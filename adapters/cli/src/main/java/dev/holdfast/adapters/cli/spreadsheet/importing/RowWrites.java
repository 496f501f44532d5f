package dev.holdfast.adapters.cli.spreadsheet.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.protobuf.FieldMask;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.TextCell;
import dev.holdfast.adapters.cli.spreadsheet.layout.Column;
import dev.holdfast.adapters.cli.spreadsheet.layout.Header;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.Write;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.TreeMap;

/** Makes a row's write, with a request id that is the same whenever and wherever the row recurs. */
final class RowWrites {
  /** Leaves room for the digest in a request id's 128 characters. */
  private static final int ID_PREFIX_LENGTH = 64;

  /** 120 bits, which need only tell apart the rows ever written for one id. */
  private static final int DIGEST_BYTES = 15;

  private final Layout layout;
  private final FieldMask mask;
  private final boolean merge;

  RowWrites(Layout layout, Header header, boolean merge) {
    this.layout = layout;
    this.merge = merge;
    List<String> paths =
        header.columns().stream().filter(Column::isSetByUpdate).map(Column::path).sorted().toList();
    this.mask = FieldMask.newBuilder().addAllPaths(paths).build();
  }

  /**
   * The request id depends on the file alone, since the stored record changes with the first
   * import.
   *
   * @param read the row as it stands
   * @param meant the same, with the stored value wherever a cell differs but was not edited
   */
  Write of(ParsedRow row, Record read, Record meant) {
    return row.version() == 0
        ? layout.create(row.id(), meant, requestId(row.id(), read, List.of()))
        : layout.update(meant, mask, merge, requestId(row.id(), read, mask.getPathsList()));
  }

  /** The paths count because a blank cell clears its field and a column left out does not. */
  private String requestId(String id, Record record, List<String> paths) {
    StringBuilder values = new StringBuilder(layout.collection());
    for (Cell cell : layout.cells(record)) {
      append(values, cell.type() == Cell.Content.TEXT ? TextCell.write(cell.text()) : cell.text());
    }
    new TreeMap<>(layout.attributes(record))
        .forEach((key, value) -> append(append(values, key), value));
    values.append('/');
    paths.forEach(path -> append(values, path));
    byte[] digest = Hashing.sha256().hashBytes(values.toString().getBytes(UTF_8)).asBytes();
    // With the id in front, neighbouring rows land on the same pages of the database's index.
    return "import:"
        + id.substring(0, Math.min(id.length(), ID_PREFIX_LENGTH))
        + ":"
        + Base64.getUrlEncoder().encodeToString(Arrays.copyOf(digest, DIGEST_BYTES));
  }

  private static StringBuilder append(StringBuilder values, String value) {
    return values.append(value.length()).append(':').append(value);
  }
}
