package dev.holdfast.adapters.postgres;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** Two unrelated servers stand in for a pair: the pool cares only which of them takes writes. */
class FailoverTest {
  @Test
  void workOnAPrimaryThatFallsSilentIsEndedAndGoesOnAtTheNext() throws Exception {
    try (EmbeddedPostgres first = EmbeddedPostgres.start();
        EmbeddedPostgres second = EmbeddedPostgres.start();
        ConnectionPool pool =
            new ConnectionPool(
                DatabaseUrl.parse(
                    "postgres://postgres@localhost:%d,localhost:%d/postgres"
                        .formatted(first.getPort(), second.getPort())));
        Connection old = pool.dataSource().getConnection()) {
      pool.watch(answers -> {});
      assertThat(ask(old, "SHOW port")).isEqualTo(String.valueOf(first.getPort()));
      ProcessHandle postmaster = postmasterOf(old);

      signal("-STOP", postmaster);
      try {
        FutureTask<String> stuck = new FutureTask<>(() -> ask(old, "SELECT 1"));
        new Thread(stuck).start();

        // Left alone it would wait for the socket's timeout of 30 s.
        assertThatThrownBy(() -> stuck.get(20, SECONDS)).hasCauseInstanceOf(SQLException.class);
        await().ignoreExceptions().until(() -> portOf(pool) == second.getPort());
      } finally {
        signal("-CONT", postmaster);
      }
    }
  }

  private static int portOf(ConnectionPool pool) throws SQLException {
    try (Connection connection = pool.dataSource().getConnection()) {
      return Integer.parseInt(ask(connection, "SHOW port"));
    }
  }

  private static String ask(Connection connection, String sql) throws SQLException {
    ResultSet row = connection.createStatement().executeQuery(sql);
    row.next();
    return row.getString(1);
  }

  private static ProcessHandle postmasterOf(Connection connection)
      throws SQLException, IOException {
    Path file = Path.of(ask(connection, "SHOW data_directory"), "postmaster.pid");
    return ProcessHandle.of(Long.parseLong(Files.readAllLines(file).get(0))).orElseThrow();
  }

  private static void signal(String signal, ProcessHandle postmaster) throws Exception {
    StringBuilder command = new StringBuilder("kill " + signal + " " + postmaster.pid());
    postmaster.children().forEach(child -> command.append(' ').append(child.pid()));
    new ProcessBuilder("sh", "-c", command.toString()).start().waitFor();
  }
}
