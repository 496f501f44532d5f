package dev.holdfast.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.adapters.api.telemetry.Logs;
import dev.holdfast.bootstrap.admin.DatabaseUrlCommand;
import dev.holdfast.bootstrap.admin.MigrateCommand;
import dev.holdfast.bootstrap.admin.ServeCommand;
import dev.holdfast.bootstrap.admin.TokenCommand;
import dev.holdfast.bootstrap.cli.HistoryCommand;
import dev.holdfast.bootstrap.cli.VerifyCommand;
import dev.holdfast.bootstrap.cli.csv.ExportCommand;
import dev.holdfast.bootstrap.cli.csv.ImportCommand;
import dev.holdfast.bootstrap.demo.DemoCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The command line. It exits with 0 when done, 1 when refused or failed, 2 when misused. */
@Command(
    name = "holdfast",
    description = "Keeps edits that last minutes from erasing each other.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nOptions also come from the environment, as HOLDFAST_DATA_DIR for --data-dir.",
    subcommands = {
      ServeCommand.class,
      TokenCommand.class,
      DatabaseUrlCommand.class,
      MigrateCommand.class,
      ImportCommand.class,
      ExportCommand.class,
      DemoCommand.class,
      HistoryCommand.class,
      VerifyCommand.class,
    })
public final class Main {
  /** What the JVM makes of an argument's bytes when the locale cannot read them. */
  private static final String UNREADABLE = Character.toString(0xFFFD);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    Logs.captureJdkLogging();
    System.exit(
        run(System.getenv(), utf8(FileDescriptor.out), utf8(FileDescriptor.err), arguments));
  }

  /** Runs one command, and returns its exit code. */
  public static int run(
      Map<String, String> environment, PrintWriter out, PrintWriter err, String... arguments) {
    CommandLine command =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            // Arguments and settings mean what they say: an @ or a $ is no instruction.
            .setExpandAtFiles(false)
            .setInterpolateVariables(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setDefaultValueProvider(argument -> setting(environment, argument))
            .setParameterExceptionHandler((misuse, given) -> Failures.misused(misuse))
            .setExecutionExceptionHandler(
                (failure, failed, parsed) -> Failures.failed(failure, failed));
    try {
      if (arguments.length == 0) {
        command.usage(err);
        return CommandLine.ExitCode.USAGE;
      }
      if (Arrays.stream(arguments).anyMatch(argument -> argument.contains(UNREADABLE))) {
        return Failures.misused(
            new ParameterException(
                command, "An argument is not text in this locale. Set LC_ALL=C.UTF-8."));
      }
      int exitCode = command.execute(arguments);
      return exitCode == 0 && out.checkError()
          ? Failures.failed(new IOException("Standard output could not be written."), command)
          : exitCode;
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static @Nullable String setting(Map<String, String> environment, ArgSpec argument) {
    if (!(argument instanceof OptionSpec option) || option.usageHelp()) {
      return null;
    }
    String name = option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
    String value = environment.get("HOLDFAST_" + name);
    return value == null || value.isEmpty() ? null : value;
  }

  /** Not through System.out, which hides a full disk or a closed pipe from checkError. */
  private static PrintWriter utf8(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
  }
}
