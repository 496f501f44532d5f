package dev.holdfast.adapters.cli.spreadsheet.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.adapters.cli.spreadsheet.cell.DecimalMark;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code holdfast import}. */
final class ImportOptions {
  @Option(names = "--merge", description = "Saves a stale row if others changed other fields.")
  boolean merge;

  @Option(names = "--dry-run", description = "Lists each change, and writes nothing.")
  boolean dryRun;

  @Option(names = "--comment", paramLabel = "TEXT", description = "Why, for the journal.")
  String comment = "";

  @Option(
      names = "--as-written",
      description = "Also saves cells that look damaged by a spreadsheet, such as 7 for 007.")
  boolean asWritten;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of a CSV file, such as windows-1252 or UTF-16. Default: UTF-8.")
  Charset encoding = UTF_8;

  @Option(
      names = "--decimal-mark",
      paramLabel = "point|comma",
      description = "Settles amounts such as 1.234 and 1,234.")
  @Nullable DecimalMark decimalMark;
}
