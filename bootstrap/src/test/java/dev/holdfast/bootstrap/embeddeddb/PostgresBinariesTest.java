package dev.holdfast.bootstrap.embeddeddb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresBinariesTest {
  @TempDir Path home;

  @Test
  void anOlderReleaseThatStillRunsIsTakenOverAndItsProgramsAreRemoved() throws Exception {
    try (EmbeddedDatabase before = EmbeddedDatabase.start(home);
        Connection connection = before.url().connect(60)) {
      connection.createStatement().execute("CREATE TABLE kept AS SELECT 'Ada' AS name");
    }
    Path current = home.resolve("programs-" + PostgresBinaries.VERSION);
    Path older = Files.move(current, home.resolve("programs-18.0"));
    ProcessHandle orphan = leaveRunning(older);

    try (EmbeddedDatabase after = EmbeddedDatabase.start(home);
        Connection connection = after.url().connect(60);
        ResultSet kept = connection.createStatement().executeQuery("TABLE kept")) {
      assertThat(kept.next()).isTrue();
      assertThat(orphan.info().command()).isEmpty();
      assertThat(older).doesNotExist();
      assertThat(home.resolve("removing")).doesNotExist();
      assertThat(current).isDirectory();
    } finally {
      orphan.destroy();
    }
  }

  private ProcessHandle leaveRunning(Path release) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(OsUser.choose(home, home.resolve("data")).prefix());
    command.addAll(
        List.of(
            release.resolve("bin/pg_ctl").toString(),
            "start",
            "--silent",
            "--pgdata=data",
            "--log=log",
            "--options=-p " + freePort()));
    assertThat(new ProcessBuilder(command).directory(home.toFile()).start().waitFor()).isZero();
    return ProcessHandle.of(Postmaster.find(home).orElseThrow().pid()).orElseThrow();
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }
}
