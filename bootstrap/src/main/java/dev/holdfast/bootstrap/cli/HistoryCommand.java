package dev.holdfast.bootstrap.cli;

import dev.holdfast.application.access.Scope;
import dev.holdfast.client.HoldfastClient;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code holdfast history}. */
@Command(
    name = "history",
    description =
        "Tells a record's story, newest first: who changed what, who was refused and why.")
public final class HistoryCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private Connection connection = new Connection();

  @Parameters(paramLabel = "NAME", description = "Such as customers/7 or orders/42.")
  private String name = "";

  @Override
  public Integer call() {
    if (name.isEmpty()) {
      // To the service, no name means every record.
      throw new ParameterException(spec.commandLine(), "NAME: must not be empty");
    }
    PrintWriter out = spec.commandLine().getOut();
    try (HoldfastClient client = connection.open(Scope.READ)) {
      Timeline timeline = new Timeline(client, name);
      if (!timeline.hasNext()) {
        throw new IllegalStateException(name + " has no history. Check the name.");
      }
      // Stops once the reader has gone, as `head` does.
      while (!out.checkError() && timeline.hasNext()) {
        out.println(timeline.next());
      }
    }
    return out.checkError() ? ExitCode.SOFTWARE : ExitCode.OK;
  }
}
