package dev.holdfast.benchmarks.process;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.holdfast.benchmarks.load.Connection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * A temporary folder with its processes and connections. All go when it closes or the JVM exits.
 */
public final class Sandbox implements AutoCloseable {
  /** Where what outlasts a run goes: the chart, and the logs that may explain a failure. */
  public static final Path KEPT = Path.of(System.getProperty("holdfast.output", "."));

  private static final String READY = " listening on ";
  private static final int STOP_SECONDS = 60;

  /** A process that has said where it listens. */
  public record Server(Process process, String address) {}

  private final Path folder = Files.createTempDirectory("holdfast-benchmark");
  private final Deque<Connection> connections = new ConcurrentLinkedDeque<>();
  private final Deque<Process> processes = new ConcurrentLinkedDeque<>();

  public Sandbox() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  public Path path(String name) {
    return folder.resolve(name);
  }

  public Connection connect(Server server) {
    Connection connection = Connection.to(server.address());
    connections.push(connection);
    return connection;
  }

  /** Starts a process, with its standard error in a log of the given name. */
  Process start(String name, ProcessBuilder command) throws IOException {
    Process process = command.redirectError(log(name).toFile()).start();
    processes.push(process);
    return process;
  }

  /** Starts a process and waits for its line "… listening on HOST:PORT". */
  Server serve(String name, ProcessBuilder command) throws IOException {
    Process process = start(name, command);
    var lines = process.inputReader(UTF_8).lines().iterator();
    while (lines.hasNext()) {
      String line = lines.next();
      if (line.contains(READY)) {
        // A profiler may go on printing, and a full pipe would stop the server.
        var drain = new Thread(() -> lines.forEachRemaining(unused -> {}));
        drain.setDaemon(true);
        drain.start();
        return new Server(process, line.substring(line.indexOf(READY) + READY.length()));
      }
    }
    throw new IllegalStateException(name + " did not start:\n" + Files.readString(log(name)));
  }

  /** Runs a command that must succeed, and returns the file that holds its standard output. */
  Path run(String name, ProcessBuilder command) throws IOException {
    Path output = path(name + ".out");
    int exitCode = start(name, command.redirectOutput(output.toFile())).onExit().join().exitValue();
    checkState(exitCode == 0, "%s failed:\n%s", name, Files.readString(log(name)));
    return output;
  }

  /**
   * Asks first, since only then does Holdfast stop its PostgreSQL and a profiler write its file.
   */
  static void stop(Process process) {
    // Unlike Process.destroy, this leaves open the output that another thread is reading.
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, STOP_SECONDS, SECONDS).join();
    process.destroyForcibly();
  }

  /** Last started, first stopped: the peers go before the PostgreSQL that they use. */
  public void stopAll() {
    connections.forEach(connection -> connection.transport().shutdownNow());
    processes.forEach(Sandbox::stop);
  }

  @Override
  public synchronized void close() {
    stopAll();
    try {
      if (Files.exists(folder)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path log(String name) {
    return KEPT.resolve(name + ".log");
  }
}
