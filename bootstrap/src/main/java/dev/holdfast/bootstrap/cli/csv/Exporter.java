package dev.holdfast.bootstrap.cli.csv;

import dev.holdfast.bootstrap.cli.Progress;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.Record;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.io.ByteOrderMark;

/**
 * Writes all records of a kind as CSV. The header needs every attribute key, so the records wait in
 * a scratch file until the last has been seen. Listing twice would miss a key added in between.
 */
final class Exporter {
  /** A spreadsheet holds 16,384 columns, and an import must be able to read the header. */
  private static final int MAX_KEYS = 10_000;

  private static final int CHUNK_LENGTH = 64 * 1024;
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

  private final Layout layout;
  private final Progress progress;
  private final SortedSet<String> keys = new TreeSet<>();
  private long count;

  Exporter(Layout layout, Progress progress) {
    this.layout = layout;
    this.progress = progress;
  }

  void export(HoldfastClient client, PrintWriter out, boolean bom) throws IOException {
    try (FileChannel scratch = Scratch.open()) {
      fetch(client, new BufferedOutputStream(Channels.newOutputStream(scratch), CHUNK_LENGTH));
      if (bom) {
        out.print(ByteOrderMark.UTF_BOM);
      }
      write(
          new BufferedInputStream(Channels.newInputStream(scratch.position(0)), CHUNK_LENGTH), out);
    }
  }

  private void fetch(HoldfastClient client, OutputStream records) throws IOException {
    try (ProgressBar bar = progress.bar("Fetching", Progress.UNKNOWN, "rows")) {
      for (Record record : layout.list(client)) {
        keys.addAll(layout.attributes(record).keySet());
        if (keys.size() > MAX_KEYS) {
          throw new CsvException(
              "the %s have more than %s attribute keys between them, too many for columns."
                  .formatted(layout.collection(), MAX_KEYS));
        }
        record.writeDelimitedTo(records);
        bar.stepTo(++count);
      }
    }
    records.flush();
  }

  private void write(InputStream records, PrintWriter out) throws IOException {
    StringBuilder chunk = new StringBuilder();
    try (ProgressBar bar = progress.bar("Writing", count, "rows");
        CSVPrinter csv = new CSVPrinter(chunk, FORMAT)) {
      csv.printRecord(
          Stream.concat(layout.columns().stream(), keys.stream().map(Column::attribute))
              .map(Column::name)
              .toList());
      for (long written = 0; written < count; written++) {
        csv.printRecord(cells(Record.parseDelimitedFrom(records)));
        if (chunk.length() >= CHUNK_LENGTH) {
          flush(chunk, out);
          bar.stepTo(written);
        }
      }
      flush(chunk, out);
    }
  }

  private List<String> cells(Record record) {
    List<String> cells = new ArrayList<>(layout.cells(record));
    Map<String, String> attributes = layout.attributes(record);
    for (String key : keys) {
      String value = attributes.get(key);
      cells.add(value == null ? "" : TextCell.write(value));
    }
    return cells;
  }

  /** A PrintWriter keeps quiet about a full disk unless it is asked. */
  private static void flush(StringBuilder chunk, PrintWriter out) {
    out.append(chunk);
    chunk.setLength(0);
    if (out.checkError()) {
      throw new CsvException("standard output could not be written, so the export is incomplete.");
    }
  }
}
