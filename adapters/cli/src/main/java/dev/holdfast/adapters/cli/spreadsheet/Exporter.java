package dev.holdfast.adapters.cli.spreadsheet;

import dev.holdfast.adapters.cli.ProgressBars;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.file.Scratch;
import dev.holdfast.adapters.cli.spreadsheet.file.SheetWriter;
import dev.holdfast.adapters.cli.spreadsheet.layout.Column;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetException;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.Record;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;

/**
 * Writes all records of a kind. The header needs every attribute key, so the records wait in a
 * scratch file until the last has been seen. Listing twice would miss a key added in between.
 */
final class Exporter implements Closeable {
  /** A spreadsheet holds 16,384 columns, and an import must be able to read the header. */
  private static final int MAX_KEYS = 10_000;

  private static final int BUFFER_BYTES = 64 * 1024;

  private final Layout layout;
  private final ProgressBars progress;
  private final SortedSet<String> keys = new TreeSet<>();
  private final FileChannel scratch;
  private long count;

  Exporter(Layout layout, ProgressBars progress) throws IOException {
    this.layout = layout;
    this.progress = progress;
    this.scratch = Scratch.open();
  }

  void fetch(HoldfastClient client, long maxRows) throws IOException {
    OutputStream records =
        new BufferedOutputStream(Channels.newOutputStream(scratch), BUFFER_BYTES);
    try (ProgressBar bar = progress.bar("Fetching", ProgressBars.UNKNOWN, "rows")) {
      for (Record record : layout.list(client)) {
        keys.addAll(layout.attributes(record).keySet());
        if (keys.size() > MAX_KEYS) {
          throw new SheetException(
              "the %s have more than %s attribute keys between them, too many for columns."
                  .formatted(layout.collection(), MAX_KEYS));
        }
        if (count == maxRows) {
          throw new SheetException(
              "there are more %s than the %s that fit in a sheet. Export them as CSV."
                  .formatted(layout.collection(), maxRows));
        }
        record.writeDelimitedTo(records);
        bar.stepTo(++count);
      }
    }
    records.flush();
  }

  void write(SheetWriter sheet) throws IOException {
    InputStream records =
        new BufferedInputStream(Channels.newInputStream(scratch.position(0)), BUFFER_BYTES);
    try (ProgressBar bar = progress.bar("Writing", count, "rows")) {
      sheet.header(
          Stream.concat(layout.columns().stream(), keys.stream().map(Column::attribute)).toList());
      for (long written = 0; written < count; written++) {
        sheet.row(cells(Record.parseDelimitedFrom(records)));
        bar.step();
      }
      sheet.finish();
    }
  }

  private List<Cell> cells(Record record) {
    List<Cell> cells = new ArrayList<>(layout.cells(record));
    Map<String, String> attributes = layout.attributes(record);
    for (String key : keys) {
      String value = attributes.get(key);
      cells.add(value == null ? Cell.BLANK : Cell.text(value));
    }
    return cells;
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }
}
