package dev.holdfast.adapters.cli.spreadsheet.file;

import com.google.common.base.CharMatcher;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.CsvCell;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.io.ByteOrderMark;

/** Writes comma-separated text that a spreadsheet leaves as it is. */
public final class CsvWriter implements SheetWriter {
  private static final int CHUNK_LENGTH = 64 * 1024;
  private static final CSVFormat PLAIN = CSVFormat.RFC4180;
  private static final CSVFormat QUOTED = PLAIN.builder().setQuoteMode(QuoteMode.ALL).get();

  /** Calc splits at these as well as at commas. */
  private static final CharMatcher OTHER_SEPARATORS = CharMatcher.anyOf(";\t");

  private final PrintWriter out;
  private final boolean bom;
  private final StringBuilder chunk = new StringBuilder();

  public CsvWriter(PrintWriter out, boolean bom) {
    this.out = out;
    this.bom = bom;
  }

  @Override
  public void header(List<SheetColumn> columns) throws IOException {
    if (bom) {
      chunk.append(ByteOrderMark.UTF_BOM);
    }
    row(columns.stream().map(column -> Cell.text(column.name())).toList());
  }

  @Override
  public void row(List<Cell> cells) throws IOException {
    for (int position = 0; position < cells.size(); position++) {
      String text = CsvCell.write(cells.get(position));
      (OTHER_SEPARATORS.matchesAnyOf(text) ? QUOTED : PLAIN).print(text, chunk, position == 0);
    }
    chunk.append('\n');
    if (chunk.length() >= CHUNK_LENGTH) {
      flush();
    }
  }

  @Override
  public void finish() {
    flush();
  }

  /** A PrintWriter keeps quiet about a full disk unless it is asked. */
  private void flush() {
    out.append(chunk);
    chunk.setLength(0);
    if (out.checkError()) {
      throw new SheetException("the output could not be written, so the export is incomplete.");
    }
  }
}
