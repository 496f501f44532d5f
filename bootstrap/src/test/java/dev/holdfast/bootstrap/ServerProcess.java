package dev.holdfast.bootstrap;

import static org.awaitility.Awaitility.await;

import dev.holdfast.bootstrap.admin.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** {@code holdfast serve} as a process of its own, which a test can signal and kill. */
public final class ServerProcess implements AutoCloseable {
  private static final String LISTENING = "holdfast listening on ";

  private final Path out = Files.createTempFile("holdfast-", ".out");
  private final Path err = Files.createTempFile("holdfast-", ".err");
  private final Process process;

  /** Starts it with these options of {@code serve}, on a free port unless they name one. */
  public ServerProcess(Map<String, String> environment, String... options) throws IOException {
    List<String> command = new ArrayList<>(program());
    command.add("serve");
    command.addAll(List.of(options));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("HOLDFAST_"));
    builder.environment().put("HOLDFAST_LISTEN", "127.0.0.1:0");
    builder.environment().putAll(environment);
    process = builder.start();
  }

  /** These classes within the launcher's memory, or with -Dlauncher=PATH the built jar itself. */
  private static List<String> program() {
    String launcher = System.getProperty("launcher");
    return launcher != null
        ? List.of(launcher)
        : List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xmx256m",
            "-Xmn96m",
            "-XX:MaxDirectMemorySize=128m",
            "-XX:+ExitOnOutOfMemoryError",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Waits until it listens, and returns HOST:PORT. */
  public String address() throws IOException {
    await().atMost(Duration.ofMinutes(1)).until(() -> out().contains("\n") || !process.isAlive());
    if (!out().startsWith(LISTENING)) {
      throw new IllegalStateException("It did not start: " + out() + err());
    }
    return out().lines().findFirst().orElseThrow().substring(LISTENING.length());
  }

  public String out() throws IOException {
    return Files.readString(out);
  }

  public String err() throws IOException {
    return Files.readString(err);
  }

  public long pid() {
    return process.pid();
  }

  /** Sends SIGTERM. */
  public void terminate() {
    process.destroy();
  }

  /** Sends SIGKILL, and waits for the end. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Waits for the end. */
  public int exitCode() {
    return process.onExit().orTimeout(90, TimeUnit.SECONDS).join().exitValue();
  }

  @Override
  public void close() throws IOException {
    terminate();
    exitCode();
    Files.deleteIfExists(out);
    Files.deleteIfExists(err);
  }
}
