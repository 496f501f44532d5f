package dev.holdfast.benchmarks.process;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** What Linux's /proc says about the machine and its processes. */
public final class Machine {
  private static final long TICK_MICROS = 10_000;
  private static final Duration QUIET_SPELL = Duration.ofMillis(200);
  private static final int MOST_SPELLS = 10;
  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

  private Machine() {}

  public static String describe() throws IOException {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    return "%d cores (%s), %d GiB, data on %s, Java %s"
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            entry("/proc/cpuinfo", "model name"),
            Math.round(kibibytes("/proc/meminfo", "MemTotal") / 1024.0 / 1024),
            Files.getFileStore(temporary).type(),
            System.getProperty("java.version"));
  }

  /** The CPU time of a process alone. */
  public static long cpuMicros(ProcessHandle process) {
    return micros(stat(folder(process)), 2);
  }

  /** The CPU time of a process and its children, living or gone. */
  public static long familyCpuMicros(ProcessHandle parent) {
    return micros(stat(folder(parent)), 4) + parent.children().mapToLong(Machine::cpuMicros).sum();
  }

  /** The CPU time of everything: user, nice, system, interrupts, and what the host has stolen. */
  public static long cpuMicros() throws IOException {
    List<String> ticks = WORDS.splitToList(Files.readAllLines(Path.of("/proc/stat")).get(0));
    return IntStream.of(1, 2, 3, 6, 7, 8).mapToLong(i -> Long.parseLong(ticks.get(i))).sum()
        * TICK_MICROS;
  }

  /** The CPU time of a JVM's compiler threads, which Linux names "C1 CompilerThre" and so on. */
  public static long compilerMicros(ProcessHandle process) throws IOException {
    try (var threads = Files.list(folder(process).resolve("task"))) {
      return threads
          .map(Machine::stat)
          .filter(stat -> stat.contains("CompilerThre"))
          .mapToLong(stat -> micros(stat, 2))
          .sum();
    }
  }

  /** The most memory that the process has had resident. */
  public static double peakMebibytes(ProcessHandle process) throws IOException {
    return kibibytes(folder(process) + "/status", "VmHWM") / 1024.0;
  }

  /** Gives compilers and collectors up to two seconds to fall below a tenth of a core. */
  public static void awaitQuiet() throws IOException {
    for (int spell = 0; spell < MOST_SPELLS; spell++) {
      long before = cpuMicros();
      sleepUninterruptibly(QUIET_SPELL);
      if (cpuMicros() - before <= QUIET_SPELL.toNanos() / 1_000 / 10) {
        return;
      }
    }
  }

  // From the 12th word after the name come utime, stime, cutime and cstime.
  private static long micros(String stat, int counters) {
    var words = WORDS.splitToStream(stat.substring(stat.lastIndexOf(')') + 1));
    return words.skip(11).limit(counters).mapToLong(Long::parseLong).sum() * TICK_MICROS;
  }

  private static String stat(Path processOrThread) {
    try {
      return Files.readString(processOrThread.resolve("stat"));
    } catch (IOException gone) {
      return "";
    }
  }

  private static Path folder(ProcessHandle process) {
    return Path.of("/proc/" + process.pid());
  }

  private static long kibibytes(String file, String key) throws IOException {
    return Long.parseLong(entry(file, key).replace(" kB", ""));
  }

  private static String entry(String file, String key) throws IOException {
    return Files.readAllLines(Path.of(file)).stream()
        .filter(line -> line.startsWith(key))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse("unknown");
  }
}
