package dev.holdfast.adapters.cli.spreadsheet.file;

import dev.holdfast.adapters.cli.spreadsheet.layout.SheetException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.dhatim.fastexcel.Worksheet;

/** The format that a file's name stands for. */
public enum FileFormat {
  CSV(Long.MAX_VALUE),
  XLSX(Worksheet.MAX_ROWS - 1);

  private static final Set<String> OTHER_WORKBOOKS =
      Set.of("xls", "xlsb", "xlsm", "ods", "numbers");

  /** How many rows fit below the header. */
  public final long maxRows;

  FileFormat(long maxRows) {
    this.maxRows = maxRows;
  }

  public static FileFormat of(Path path) {
    String extension = FilenameUtils.getExtension(path.toString()).toLowerCase(Locale.ROOT);
    if (OTHER_WORKBOOKS.contains(extension)) {
      throw new SheetException("." + extension + " files are not supported. Use .xlsx or .csv.");
    }
    return extension.equals("xlsx") ? XLSX : CSV;
  }
}
