package dev.holdfast.bootstrap.cli.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.adapters.auth.Scope;
import dev.holdfast.bootstrap.cli.Connection;
import dev.holdfast.bootstrap.cli.Progress;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.Write;
import dev.holdfast.v1.WriteResult;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code holdfast import}. */
@Command(
    name = "import",
    description = "Creates and updates customers or orders from a CSV file.",
    footer =
        "%nA row without a version creates. A row with one updates the columns present, and a blank"
            + " cell clears. It is safe to import a file again.")
public final class ImportCommand implements Callable<Integer> {
  /** Doubled for each resend, which rides out a database's restart or failover. */
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);

  @Spec private CommandSpec spec;
  @Mixin private Connection connection = new Connection();

  @Parameters(index = "0", paramLabel = "customers|orders", description = "The kind of record.")
  private Kind kind;

  @Parameters(index = "1", paramLabel = "FILE", description = "The file, or /dev/stdin.")
  private Path path;

  @Option(names = "--merge", description = "Saves a stale row if others changed other fields.")
  private boolean merge;

  @Option(names = "--dry-run", description = "Gives the same report and writes nothing.")
  private boolean dryRun;

  @Option(names = "--comment", paramLabel = "TEXT", description = "Why, for the journal.")
  private String comment = "";

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Option(
      names = "--decimal-mark",
      paramLabel = "point|comma",
      description = "Settles amounts such as 1.234 and 1,234.")
  private @Nullable DecimalMark decimalMark;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    Progress progress = Progress.on(spec.commandLine().getErr());
    Layout layout = kind.layout();
    Report report = new Report(layout, line -> progress.println(out, line));
    try (HoldfastClient client = connection.open(Scope.READ, Scope.WRITE);
        BatchSender sender = new BatchSender(writes -> write(client, writes), FIRST_PAUSE, report);
        CsvFile file = CsvFile.open(path, encoding)) {
      Importer importer = check(layout, file, progress);
      try {
        importer.send(sender, report);
      } catch (IOException | RuntimeException e) {
        if (report.rows() > 0 && !dryRun) {
          out.println("Stopped after " + report.summary() + " Some later rows may have gone in.");
          out.println("Import the file again to go on: no row will go in twice.");
        }
        throw e;
      }
    }
    out.println(report.summary() + (dryRun ? " This was a dry run: nothing was written." : ""));
    if (out.checkError()) {
      throw new CsvException("standard output could not be written, so the report is incomplete.");
    }
    return report.hasRefusals() ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  private Importer check(Layout layout, CsvFile file, Progress progress) throws IOException {
    try {
      return new Importer(layout, file, decimalMark, merge, progress);
    } catch (CsvException e) {
      throw new CsvException(path + ": " + e.getMessage() + " Nothing was imported.", e);
    }
  }

  private List<WriteResult> write(HoldfastClient client, List<Write> writes) {
    var request =
        BatchWriteRequest.newBuilder()
            .addAllWrites(writes)
            .setValidateOnly(dryRun)
            .setComment(comment);
    return client.records().batchWrite(request.build()).getResultsList();
  }
}
