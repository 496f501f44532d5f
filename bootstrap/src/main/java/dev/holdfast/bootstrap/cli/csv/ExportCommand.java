package dev.holdfast.bootstrap.cli.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.application.access.Scope;
import dev.holdfast.bootstrap.cli.Connection;
import dev.holdfast.bootstrap.cli.Progress;
import dev.holdfast.client.HoldfastClient;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code holdfast export}. */
@Command(
    name = "export",
    description = "Writes all customers or orders as an .xlsx workbook or as CSV.")
public final class ExportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private Connection connection = new Connection();

  @Parameters(paramLabel = "customers|orders", description = "The kind of record.")
  private Kind kind;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "A name that ends in .xlsx, or else CSV. Default: CSV on standard output.")
  private @Nullable Path output;

  @Option(
      names = "--bom",
      negatable = true,
      defaultValue = "true",
      fallbackValue = "true",
      description = "Starts CSV with the mark by which spreadsheets know UTF-8. On by default.")
  private boolean bom;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    Progress progress = output == null ? Progress.besideData(err) : Progress.on(err);
    FileFormat format = output == null ? FileFormat.CSV : FileFormat.of(output);
    Layout layout = kind.layout();
    try (HoldfastClient client = connection.open(Scope.READ);
        Exporter exporter = new Exporter(layout, progress)) {
      // An earlier export stays as it is if the server fails, or the rows are too many.
      exporter.fetch(client, format.maxRows);
      if (output == null) {
        exporter.write(new CsvWriter(spec.commandLine().getOut(), bom));
        return ExitCode.OK;
      }
      try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(output))) {
        exporter.write(
            format == FileFormat.XLSX
                ? new XlsxWriter(file, layout.collection())
                : new CsvWriter(new PrintWriter(file, false, UTF_8), bom));
      }
    }
    return ExitCode.OK;
  }
}
