package dev.holdfast.benchmarks.process;

import picocli.CommandLine.Option;

/** The option, shared by all commands, that lets a profiler into Holdfast's JVM. */
public final class JvmFlags {
  @Option(
      names = "--jvm-flags",
      paramLabel = "FLAGS",
      description = "More flags for Holdfast's JVM alone, such as a profiler's.")
  private String flags = "";

  void addTo(ProcessBuilder command) {
    if (!flags.isEmpty()) {
      // The JVM reads this variable last, so it wins over the launcher. It also stays off the
      // command line, from which the peers take their flags.
      command.environment().put("_JAVA_OPTIONS", flags);
    }
  }
}
