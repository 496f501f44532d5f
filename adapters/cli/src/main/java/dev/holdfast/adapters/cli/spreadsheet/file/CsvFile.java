package dev.holdfast.adapters.cli.spreadsheet.file;

import static java.nio.charset.CodingErrorAction.REPORT;

import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.layout.Header;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetException;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetLine;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.LineNumberReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyReader;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.jspecify.annotations.Nullable;

/** A file of text with separators between its cells. */
public final class CsvFile implements SheetReader {
  private final FileChannel bytes;
  private final Charset encoding;
  private final Dialect dialect;
  private final Header header;

  private CsvFile(FileChannel bytes, Layout layout, Charset encoding) throws IOException {
    this.bytes = bytes;
    this.encoding = encoding;
    Dialect.Found found = Dialect.find(layout, start(bytes, encoding));
    dialect = found.dialect();
    header = new Header(layout, found.header());
  }

  public static CsvFile open(Path path, Layout layout, Charset encoding) throws IOException {
    FileChannel bytes = Files.isRegularFile(path) ? FileChannel.open(path) : copyOfPipe(path);
    try {
      return new CsvFile(bytes, layout, encoding);
    } catch (IOException | RuntimeException e) {
      bytes.close();
      throw e;
    }
  }

  /** A pipe can be read only once. */
  private static FileChannel copyOfPipe(Path path) throws IOException {
    try (InputStream pipe = Files.newInputStream(path)) {
      FileChannel copy = Scratch.open();
      pipe.transferTo(Channels.newOutputStream(copy));
      return copy;
    }
  }

  private static String start(FileChannel bytes, Charset encoding) throws IOException {
    byte[] first = Channels.newInputStream(bytes.position(0)).readNBytes(8);
    if (first.length == 8
        && (ReadableWorkbook.isOOXMLZipHeader(first) || ReadableWorkbook.isOLE2Header(first))) {
      throw new SheetException(
          "the file is a workbook or an archive. Save it as a file whose name ends in .xlsx.");
    }
    try {
      char[] start = new char[MAX_ROW_LENGTH];
      return new String(start, 0, IOUtils.read(text(bytes, encoding, REPORT), start));
    } catch (CharacterCodingException e) {
      throw wrongEncoding(bytes, encoding, e);
    }
  }

  @Override
  public Header header() {
    return header;
  }

  @Override
  public void forEachRow(Consumer<SheetLine> action) throws IOException {
    long above = header.line().number() - 1;
    BufferedReader text = text(bytes, encoding, REPORT);
    for (long skipped = 0; skipped < above; skipped++) {
      text.readLine();
    }
    RowLimit limit = new RowLimit(text);
    long number = above + 1;
    try {
      CSVParser parser = dialect.format().parse(limit);
      for (CSVRecord record : parser) {
        SheetLine line = Dialect.line(number, record);
        if (number > header.line().number() && line.filledWidth() > 0) {
          action.accept(line);
        }
        number = above + parser.getCurrentLineNumber() + 1;
        limit.length = 0;
      }
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CharacterCodingException) {
        throw wrongEncoding(bytes, encoding, e);
      }
      if (e.getCause() instanceof CSVException) {
        throw new SheetException(
            "line %s: %s. Double each quote inside a quoted cell, and see if the file was cut off."
                .formatted(
                    number,
                    limit.length > MAX_ROW_LENGTH
                        ? "the row runs on for more than " + MAX_ROW_LENGTH + " characters"
                        : "a quoted cell does not end with its closing quote"),
            e);
      }
      throw e;
    }
  }

  /**
   * A separator may end every row of a file, but one row that is wider than the rest has had its
   * cells pushed along.
   */
  @Override
  public @Nullable String misfit(SheetLine row, int narrowestRow) {
    int width = row.cells().size();
    int needed = header.line().filledWidth();
    if (width < needed) {
      return "the row has %s of the header's %s cells. Add the rest, or see if the file was cut off."
          .formatted(width, needed);
    }
    if (width > Math.max(header.line().cells().size(), narrowestRow)
        || row.filledWidth() > needed) {
      return "the row has %s cells but the header names %s. Put quotes around a cell that holds %s."
          .formatted(
              width,
              needed,
              dialect.separator() == '\t' ? "a tab" : "\"" + dialect.separator() + "\"");
    }
    return header.misfit(row);
  }

  @Override
  public boolean isCommaSeparated() {
    return dialect.separator() == ',';
  }

  @Override
  public boolean standsFor(Cell cell, Cell stored) {
    return false;
  }

  /** The text from its start. Closing it would close the file. */
  private static BufferedReader text(
      FileChannel bytes, Charset encoding, CodingErrorAction onBadBytes) throws IOException {
    var decoder =
        encoding.newDecoder().onMalformedInput(onBadBytes).onUnmappableCharacter(onBadBytes);
    var text = new BufferedReader(Channels.newReader(bytes.position(0), decoder, -1));
    text.mark(1);
    if (text.read() != ByteOrderMark.UTF_BOM) {
      text.reset();
    }
    return text;
  }

  /** The decoder reads ahead of the parser, so the file is read again to find the bad line. */
  private static SheetException wrongEncoding(FileChannel bytes, Charset encoding, Exception cause)
      throws IOException {
    var text = new LineNumberReader(text(bytes, encoding, CodingErrorAction.REPLACE));
    int character;
    do {
      character = text.read();
    } while (character >= 0 && character != '\uFFFD');
    return new SheetException(
        ("line %s is not %s text. Save the file as CSV UTF-8, or name its encoding, as in"
                + " --encoding windows-1252 or --encoding UTF-16.")
            .formatted(text.getLineNumber() + 1, encoding),
        cause);
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }

  private static final class RowLimit extends ProxyReader {
    private int length;

    RowLimit(Reader text) {
      super(text);
    }

    @Override
    protected void afterRead(int characters) throws IOException {
      length += characters;
      if (length > MAX_ROW_LENGTH) {
        throw new CSVException("row too long");
      }
    }
  }
}
