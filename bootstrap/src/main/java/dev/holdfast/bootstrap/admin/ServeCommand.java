package dev.holdfast.bootstrap.admin;

import dev.holdfast.adapters.api.telemetry.Logs;
import dev.holdfast.bootstrap.Instance;
import dev.holdfast.bootstrap.ServeOptions;
import dev.holdfast.bootstrap.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "serve",
    description = "Migrates the database, and serves until it is stopped.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class ServeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ServeOptions options = new ServeOptions();

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    Settings settings = options.check(spec.commandLine());
    Logs.start(settings.logLevel());
    try (StopSignal stop = new StopSignal()) {
      try (Instance instance = Instance.start(settings)) {
        PrintWriter out = spec.commandLine().getOut();
        out.println("holdfast listening on " + instance.address());
        instance
            .metricsPort()
            .ifPresent(port -> out.println("Metrics are on port " + port + ", at /metrics."));
        out.println("Try it:");
        out.println("  " + FirstCall.line(options, settings, instance.address()));
        stop.await();
      } finally {
        Logs.stop();
      }
      stop.succeeded();
    }
    return 0;
  }
}
