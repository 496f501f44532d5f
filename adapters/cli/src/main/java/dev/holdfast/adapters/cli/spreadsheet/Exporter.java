package dev.holdfast.adapters.cli.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.adapters.cli.ProgressBars;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.XlsxCell;
import dev.holdfast.adapters.cli.spreadsheet.file.CsvWriter;
import dev.holdfast.adapters.cli.spreadsheet.file.FileFormat;
import dev.holdfast.adapters.cli.spreadsheet.file.Scratch;
import dev.holdfast.adapters.cli.spreadsheet.file.SheetWriter;
import dev.holdfast.adapters.cli.spreadsheet.file.XlsxWriter;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;

/**
 * Writes all records of a kind. The header needs every key, so the records wait in a scratch file
 * until the last has been seen. Listing twice would miss a key added in between.
 */
final class Exporter implements Closeable {
  /** A spreadsheet holds 16,384 columns, and an import must be able to read the header. */
  private static final int MAX_KEYS = 10_000;

  private static final int BUFFER_BYTES = 64 * 1024;

  private final Layout layout;
  private final ProgressBars progress;
  private final Set<SheetColumn> keys = new LinkedHashSet<>();
  private final FileChannel scratch;
  private long count;

  Exporter(Layout layout, ProgressBars progress) throws IOException {
    this.layout = layout;
    this.progress = progress;
    this.scratch = Scratch.open();
  }

  void fetch(Iterable<? extends Message> all, FileFormat format) throws IOException {
    long maxRows = format.maxRows;
    OutputStream records =
        new BufferedOutputStream(Channels.newOutputStream(scratch), BUFFER_BYTES);
    try (ProgressBar bar = progress.bar("Fetching", ProgressBars.UNKNOWN, "rows")) {
      for (Message record : all) {
        keys.addAll(layout.keyedColumns(record));
        if (format == FileFormat.XLSX) {
          requireFit(record, layout.cells(record));
        }
        if (keys.size() > MAX_KEYS) {
          throw new SheetException(
              "the %s have so many keys between them that they take more than %s columns."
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

  private static void requireFit(Message record, Map<SheetColumn, Cell> cells) {
    cells.forEach(
        (column, cell) -> {
          if (cell.text().length() > XlsxCell.MAX_LENGTH) {
            throw new SheetException(
                "%s of %s is longer than the %s characters that fit in a cell. Export as CSV."
                    .formatted(
                        column.name(), FieldValues.get(record, "name"), XlsxCell.MAX_LENGTH));
          }
        });
  }

  /** A map's keys are sorted. A list's stay as they were met, which tells their order. */
  private Comparator<SheetColumn> order() {
    return comparing(SheetColumn::field)
        .thenComparing(
            column ->
                layout.field(column.field()).isMapField() ? Objects.toString(column.key()) : "");
  }

  void write(Path path, boolean bom) throws IOException {
    try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(path))) {
      write(
          FileFormat.of(path) == FileFormat.XLSX
              ? new XlsxWriter(file, layout.sheetName())
              : new CsvWriter(new PrintWriter(file, false, UTF_8), bom));
    }
  }

  void write(SheetWriter sheet) throws IOException {
    InputStream records =
        new BufferedInputStream(Channels.newInputStream(scratch.position(0)), BUFFER_BYTES);
    try (ProgressBar bar = progress.bar("Writing", count, "rows")) {
      List<SheetColumn> columns =
          Stream.concat(layout.columns().stream(), keys.stream().sorted(order())).toList();
      sheet.header(columns);
      for (long written = 0; written < count; written++) {
        Map<SheetColumn, Cell> cells =
            layout.cells(layout.prototype().getParserForType().parseDelimitedFrom(records));
        sheet.row(columns.stream().map(column -> cells.getOrDefault(column, Cell.BLANK)).toList());
        bar.step();
      }
      sheet.finish();
    }
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }
}
