package dev.holdfast.adapters.postgres.connection;

import static java.util.stream.Collectors.joining;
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
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;

/** Two unrelated servers stand in for a pair: the pool cares only which of them takes writes. */
class FailoverTest {
  @Test
  void workOnAPrimaryThatFallsSilentIsEndedAndGoesOnAtTheNext() throws Exception {
    try (EmbeddedPostgres first = startServer();
        EmbeddedPostgres second = startServer();
        Connection promoter = second.getPostgresDatabase().getConnection()) {
      // Were both to take writes, one slow login would rightly send the pool to the second.
      promoter
          .createStatement()
          .execute("ALTER ROLE postgres SET default_transaction_read_only = on");
      try (ConnectionPool pool = poolOf(first, second);
          Connection old = soon().until(pool.dataSource()::getConnection, any -> true)) {
        pool.watch(answers -> {});
        assertThat(ask(old, "SHOW port")).isEqualTo(String.valueOf(first.getPort()));
        ProcessHandle postmaster = postmasterOf(old);
        // So that nothing but the pool can end the work.
        old.setNetworkTimeout(Runnable::run, 0);

        try {
          signal("-STOP", postmaster);
          FutureTask<String> stuck = new FutureTask<>(() -> ask(old, "SELECT 1"));
          new Thread(stuck).start();
          promoter.createStatement().execute("ALTER ROLE postgres RESET ALL");

          soon().until(stuck::isDone);
          assertThatThrownBy(stuck::get).hasCauseInstanceOf(SQLException.class);
          soon().until(() -> portOf(pool) == second.getPort());
        } finally {
          signal("-CONT", postmaster);
        }
      }
    }
  }

  private static EmbeddedPostgres startServer() throws IOException {
    return EmbeddedPostgres.builder().setPGStartupWait(Duration.ofMinutes(1)).start();
  }

  private static ConnectionPool poolOf(EmbeddedPostgres first, EmbeddedPostgres second) {
    return new ConnectionPool(
        DatabaseUrl.parse(
            "postgres://postgres@localhost:%d,localhost:%d/postgres"
                .formatted(first.getPort(), second.getPort())));
  }

  private static ConditionFactory soon() {
    return await().atMost(Duration.ofMinutes(1)).ignoreExceptions();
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

  /**
   * The postmaster goes first. The pool is still logging in, and a backend forked for it after the
   * children were listed would go on answering for a server that is meant to be silent.
   */
  private static void signal(String signal, ProcessHandle postmaster) throws Exception {
    kill(signal, Stream.of(postmaster));
    kill(signal, postmaster.children());
  }

  private static void kill(String signal, Stream<ProcessHandle> processes) throws Exception {
    String ids = processes.map(process -> String.valueOf(process.pid())).collect(joining(" "));
    new ProcessBuilder("sh", "-c", "kill " + signal + " " + ids).start().waitFor();
  }
}
