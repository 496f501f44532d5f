package dev.holdfast.bootstrap.cli.csv;

import java.io.BufferedReader;
import java.io.Closeable;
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
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyReader;

/** A file to import, which can be read through any number of times. */
final class CsvFile implements Closeable {
  /** Well above any real row. Without it, one quote left open would draw the file into memory. */
  static final int MAX_ROW_LENGTH = 1_000_000;

  private final FileChannel bytes;
  private final Charset encoding;

  private CsvFile(FileChannel bytes, Charset encoding) {
    this.bytes = bytes;
    this.encoding = encoding;
  }

  static CsvFile open(Path path, Charset encoding) throws IOException {
    if (Files.isRegularFile(path)) {
      return new CsvFile(FileChannel.open(path), encoding);
    }
    if (Files.isDirectory(path)) {
      throw new CsvException(path + " is a folder, not a file.");
    }
    // A pipe can be read only once.
    try (InputStream pipe = Files.newInputStream(path)) {
      FileChannel copy = Scratch.open();
      pipe.transferTo(Channels.newOutputStream(copy));
      return new CsvFile(copy, encoding);
    }
  }

  Header header(Layout layout) throws IOException {
    try {
      char[] start = new char[MAX_ROW_LENGTH];
      int length = IOUtils.read(text(CodingErrorAction.REPORT), start);
      return HeaderSearch.find(layout, new String(start, 0, length));
    } catch (CharacterCodingException e) {
      throw wrongEncoding(e);
    }
  }

  /** Hands over each row below the header, but for those that are blank. */
  void forEachRow(Header header, Consumer<Line> action) throws IOException {
    long above = header.line().number() - 1;
    BufferedReader text = text(CodingErrorAction.REPORT);
    for (long skipped = 0; skipped < above; skipped++) {
      text.readLine();
    }
    RowLimit limit = new RowLimit(text);
    long number = above + 1;
    try {
      CSVParser parser = header.dialect().format().parse(limit);
      for (CSVRecord record : parser) {
        Line line = new Line(number, Arrays.asList(record.values()));
        if (number > header.line().number() && line.filledWidth() > 0) {
          action.accept(line);
        }
        number = above + parser.getCurrentLineNumber() + 1;
        limit.length = 0;
      }
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CharacterCodingException) {
        throw wrongEncoding(e);
      }
      if (e.getCause() instanceof CSVException) {
        throw new CsvException(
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

  /** The text from its start. Closing it would close the file. */
  private BufferedReader text(CodingErrorAction onBadBytes) throws IOException {
    var decoder =
        encoding.newDecoder().onMalformedInput(onBadBytes).onUnmappableCharacter(onBadBytes);
    var text = new BufferedReader(Channels.newReader(bytes.position(0), decoder, -1));
    text.mark(1);
    if (text.read() != ByteOrderMark.UTF_BOM) {
      text.reset();
    }
    return text;
  }

  /** Decoding runs ahead of parsing, so it takes another reading to tell the line. */
  private CsvException wrongEncoding(Exception cause) throws IOException {
    var text = new LineNumberReader(text(CodingErrorAction.REPLACE));
    int character;
    do {
      character = text.read();
    } while (character >= 0 && character != '\uFFFD');
    return new CsvException(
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
