package dev.holdfast.bootstrap.admin;

import dev.holdfast.adapters.api.telemetry.Logs;
import dev.holdfast.adapters.cli.Subcommand;
import dev.holdfast.bootstrap.Instance;
import dev.holdfast.bootstrap.ServeOptions;
import dev.holdfast.bootstrap.Settings;
import java.io.IOException;
import java.sql.SQLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "serve",
    description = "Migrates the database, and serves until it is stopped.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class ServeCommand extends Subcommand {
  @Mixin private ServeOptions options = new ServeOptions();

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    Settings settings = options.check(spec.commandLine());
    Logs.start(settings.logLevel());
    try (StopSignal stop = new StopSignal()) {
      try (Instance instance = Instance.start(settings)) {
        out().println("holdfast listening on " + instance.address());
        instance
            .metricsPort()
            .ifPresent(port -> out().println("Metrics are on port " + port + ", at /metrics."));
        out().println("Try it:");
        out().println("  " + FirstCall.line(options, settings, instance.address()));
        stop.await();
      } finally {
        Logs.stop();
      }
      stop.succeeded();
    }
    return 0;
  }
}
