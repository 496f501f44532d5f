package dev.holdfast.bootstrap.cli.csv;

import dev.holdfast.adapters.auth.Scope;
import dev.holdfast.bootstrap.cli.Connection;
import dev.holdfast.bootstrap.cli.Progress;
import dev.holdfast.client.HoldfastClient;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code holdfast export}. */
@Command(name = "export", description = "Writes all customers or orders as CSV on standard output.")
public final class ExportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private Connection connection = new Connection();

  @Parameters(paramLabel = "customers|orders", description = "The kind of record.")
  private Kind kind;

  @Option(names = "--bom", description = "Starts with the mark by which Excel knows UTF-8.")
  private boolean bom;

  @Override
  public Integer call() throws IOException {
    Progress progress = Progress.besideData(spec.commandLine().getErr());
    try (HoldfastClient client = connection.open(Scope.READ)) {
      new Exporter(kind.layout(), progress).export(client, spec.commandLine().getOut(), bom);
    }
    return ExitCode.OK;
  }
}
