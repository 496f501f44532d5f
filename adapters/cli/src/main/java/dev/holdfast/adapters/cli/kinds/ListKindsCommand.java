package dev.holdfast.adapters.cli.kinds;

import static dev.holdfast.adapters.cli.Terminal.quoted;
import static dev.holdfast.adapters.cli.Terminal.safe;

import dev.holdfast.adapters.cli.ClientCommand;
import dev.holdfast.adapters.cli.TokenSigner.Access;
import dev.holdfast.adapters.cli.history.Timeline;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.GetKindsRequest;
import dev.holdfast.v1.Kinds;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "list", description = "Shows the kinds in force, and who declared them.")
final class ListKindsCommand extends ClientCommand {
  @Override
  public Integer call() throws IOException {
    try (HoldfastClient client = connect(Access.READ)) {
      Kinds kinds = client.kinds().getKinds(GetKindsRequest.getDefaultInstance());
      out().println(kinds.getVersion() == 0 ? "Nothing has been declared." : origin(kinds));
      print(kinds, out());
    }
    return ExitCode.OK;
  }

  private static String origin(Kinds kinds) {
    return "Version %s, applied by %s at %s%s."
        .formatted(
            kinds.getVersion(),
            safe(kinds.getUpdatedBy()),
            Timeline.time(kinds.getUpdateTime()),
            kinds.getComment().isEmpty() ? "" : " because " + quoted(kinds.getComment()));
  }

  static void print(Kinds kinds, PrintWriter out) {
    int width =
        kinds.getKindsList().stream().mapToInt(kind -> kind.getPattern().length()).max().orElse(0);
    for (Kinds.Kind kind : kinds.getKindsList()) {
      String gap = " ".repeat(width + 2 - kind.getPattern().length());
      out.println(safe("  " + kind.getPattern() + gap + kind.getType()));
    }
  }
}
