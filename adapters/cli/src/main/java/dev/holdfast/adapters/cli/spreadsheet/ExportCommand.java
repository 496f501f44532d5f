package dev.holdfast.adapters.cli.spreadsheet;

import dev.holdfast.adapters.cli.ClientCommand;
import dev.holdfast.adapters.cli.ProgressBars;
import dev.holdfast.adapters.cli.TokenSigner.Access;
import dev.holdfast.adapters.cli.spreadsheet.file.CsvWriter;
import dev.holdfast.adapters.cli.spreadsheet.file.FileFormat;
import dev.holdfast.adapters.cli.spreadsheet.layout.RecordCollection;
import dev.holdfast.client.HoldfastClient;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Writes a collection's records as an .xlsx workbook or as CSV.")
public final class ExportCommand extends ClientCommand {
  @Parameters(
      paramLabel = "COLLECTION",
      description = "Such as customers, orders or accounts/7/cards.")
  private String collection = "";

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

    ProgressBars progress =
        output == null ? ProgressBars.besideData(spec.commandLine().getErr()) : progress();
    FileFormat format = output == null ? FileFormat.CSV : FileFormat.of(output);

    try (HoldfastClient client = connect(Access.READ)) {
      RecordCollection source = RecordCollection.named(collection, client, this::misuse);
      try (Exporter exporter = new Exporter(source.layout(), progress)) {
        // An earlier export stays as it is if the server fails, or the rows are too many.
        exporter.fetch(source.records(), format);
        if (output == null) {
          exporter.write(new CsvWriter(out(), bom));
        } else {
          exporter.write(output, bom);
        }
      }
    }
    return ExitCode.OK;
  }
}
