package dev.holdfast.adapters.cli.history;

import dev.holdfast.adapters.cli.ClientCommand;
import dev.holdfast.adapters.cli.TokenSigner.Access;
import dev.holdfast.client.HoldfastClient;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
    name = "history",
    description =
        "Tells a record's story, newest first: who changed what, who was refused and why.")
public final class HistoryCommand extends ClientCommand {
  @Parameters(paramLabel = "NAME", description = "Such as customers/7 or orders/42.")
  private String name = "";

  @Override
  public Integer call() throws IOException {
    if (name.isEmpty()) {
      // To the service, no name means every record.
      throw misuse("NAME: must not be empty");
    }
    try (HoldfastClient client = connect(Access.READ)) {
      Timeline timeline = new Timeline(client, name);
      if (!timeline.hasNext()) {
        throw new IllegalStateException(name + " has no history. Check the name.");
      }
      // Stops once the reader has gone, as `head` does.
      while (!out().checkError() && timeline.hasNext()) {
        out().println(timeline.next());
      }
    }
    return out().checkError() ? ExitCode.SOFTWARE : ExitCode.OK;
  }
}
