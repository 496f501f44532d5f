package dev.holdfast.bootstrap.admin;

import dev.holdfast.adapters.cli.Subcommand;
import dev.holdfast.adapters.cli.demo.Demo;
import dev.holdfast.bootstrap.ThrowAwayServer;
import java.io.IOException;
import java.sql.SQLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
    name = "demo",
    description = "Plays what Holdfast does on a throw-away server, and checks each verdict.")
public final class DemoCommand extends Subcommand {
  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    out()
        .println(
            "Starting a throw-away server and its PostgreSQL. Every verdict below comes over gRPC.");
    out().flush();
    try (ThrowAwayServer server = new ThrowAwayServer()) {
      return Demo.play(server, out()) ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }
}
