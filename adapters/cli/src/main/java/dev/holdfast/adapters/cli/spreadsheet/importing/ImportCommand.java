package dev.holdfast.adapters.cli.spreadsheet.importing;

import dev.holdfast.adapters.cli.ClientCommand;
import dev.holdfast.adapters.cli.ProgressBars;
import dev.holdfast.adapters.cli.TokenSigner.Access;
import dev.holdfast.adapters.cli.spreadsheet.file.CheckedRows;
import dev.holdfast.adapters.cli.spreadsheet.file.SheetReader;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.RecordCollection;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetException;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.Write;
import dev.holdfast.v1.WriteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import me.tongfei.progressbar.ProgressBar;
import org.apache.commons.io.function.IOSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Creates and updates a collection's records from an .xlsx or CSV file.",
    footer =
        "%nA row without a version creates. A row with one updates the columns present, and a blank"
            + " cell clears. It is safe to import a file again.")
public final class ImportCommand extends ClientCommand {
  /** Doubled for each resend, which rides out a database's restart or failover. */
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);

  @Mixin private ImportOptions options = new ImportOptions();

  @Parameters(
      index = "0",
      paramLabel = "COLLECTION",
      description = "Such as customers, orders or accounts/7/cards.")
  private String collection = "";

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "A name that ends in .xlsx, or else CSV.")
  private Path path;

  @Override
  public Integer call() throws IOException {
    try (HoldfastClient client = connect(Access.WRITE)) {
      return importInto(RecordCollection.named(collection, client, this::misuse), client);
    }
  }

  private int importInto(RecordCollection target, HoldfastClient client) throws IOException {
    ProgressBars progress = progress();
    Layout layout = target.layout();
    ImportReport report =
        new ImportReport(layout, options.dryRun, line -> progress.println(out(), line));
    try (SheetReader sheet = beforeWriting(() -> SheetReader.open(path, layout, options.encoding));
        BatchSender sender = new BatchSender(batchImport(sheet, client)::run, report)) {
      CheckedRows rows;
      try (ProgressBar bar = progress.bar("Checking", ProgressBars.UNKNOWN, "rows")) {
        rows = beforeWriting(() -> new CheckedRows(sheet, options.decimalMark, bar::step));
      }
      DamagedIds ids = new DamagedIds(target.records(), rows);
      sheet.header().notes().forEach(report::note);
      try (ProgressBar bar = progress.bar("Importing", rows.count(), "rows")) {
        rows.forEach(
            row -> {
              if (!options.asWritten) {
                ids.check(row);
              }
              sender.add(row);
              bar.stepTo(report.rows());
            });
        sender.finish();
      } catch (IOException | RuntimeException e) {
        if (report.rows() > 0 && !options.dryRun) {
          report.printChangesByColumn();
          out().println("Stopped after " + report.summary() + " Some later rows may have gone in.");
          out().println("Import the file again to go on: no row will go in twice.");
        }
        throw e;
      }
    }
    report.printChangesByColumn();
    out()
        .println(
            report.summary() + (options.dryRun ? " This was a dry run: nothing was written." : ""));
    if (out().checkError()) {
      throw new SheetException(
          "standard output could not be written, so the report is incomplete.");
    }
    return report.hasRefusals() ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  private <T> T beforeWriting(IOSupplier<T> reading) throws IOException {
    try {
      return reading.get();
    } catch (SheetException e) {
      throw new SheetException(path + ": " + e.getMessage() + " Nothing was imported.", e);
    }
  }

  private BatchImport batchImport(SheetReader sheet, HoldfastClient client) {
    BatchWriter writer = new BatchWriter(writes -> write(client, writes), FIRST_PAUSE);
    return new BatchImport(
        sheet, options, new StoredRecords(client, sheet.header().layout()), writer);
  }

  private List<WriteResult> write(HoldfastClient client, List<Write> writes) {
    var request =
        BatchWriteRequest.newBuilder()
            .addAllWrites(writes)
            .setValidateOnly(options.dryRun)
            .setComment(options.comment);
    return client.records().batchWrite(request.build()).getResultsList();
  }
}
