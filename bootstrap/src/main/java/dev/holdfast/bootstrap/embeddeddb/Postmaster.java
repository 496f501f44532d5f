package dev.holdfast.bootstrap.embeddeddb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The running main process of an embedded database. */
record Postmaster(long pid, int port) {
  static Path pidFile(Path home) {
    return home.resolve("data/postmaster.pid");
  }

  /** After a reboot the file's process id may be a stranger's, so the program is checked too. */
  static Optional<Postmaster> find(Path home) throws IOException {
    List<String> lines;
    try {
      lines = Files.readAllLines(pidFile(home));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
    if (lines.size() < 4 || !lines.get(0).matches("\\d+")) {
      return Optional.empty();
    }
    return ProcessHandle.of(Long.parseLong(lines.get(0)))
        .filter(process -> runsFrom(home, process.info()))
        .map(process -> new Postmaster(process.pid(), Integer.parseInt(lines.get(3))));
  }

  private static boolean runsFrom(Path home, ProcessHandle.Info process) {
    return Stream.concat(process.command().stream(), process.commandLine().stream())
        .anyMatch(command -> command.startsWith(home + "/programs-"));
  }
}
