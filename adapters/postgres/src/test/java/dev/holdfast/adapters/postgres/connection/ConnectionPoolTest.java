package dev.holdfast.adapters.postgres.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.holdfast.adapters.postgres.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.postgresql.jdbc.PgConnection;

class ConnectionPoolTest {
  @AutoClose private final TestDatabase database = TestDatabase.empty();

  @Test
  void aConnectionThatTakesNoWritesIsNotUsedAgain() throws SQLException {
    PgConnection demoted;
    try (Connection connection = database.dataSource().getConnection()) {
      demoted = connection.unwrap(PgConnection.class);
      connection.createStatement().execute("SET default_transaction_read_only = on");
      assertThatThrownBy(() -> connection.createStatement().execute("CREATE TABLE t ()"))
          .hasMessageContaining("read-only");
    }
    await().until(demoted::isClosed);
  }

  @Test
  void anErrorDoesNotQuoteTheRow() throws SQLException {
    database.sql("CREATE TABLE t (email text UNIQUE); INSERT INTO t VALUES ('ann@example.com')");
    try (Connection connection = database.dataSource().getConnection()) {
      assertThatThrownBy(() -> connection.createStatement().execute("INSERT INTO t TABLE t"))
          .hasMessageContaining("duplicate key")
          .hasMessageNotContaining("ann@");
    }
  }

  @Test
  void aTimeZoneThatTheServerLacksDoesNotFailTheLogin() {
    TimeZone.setDefault(new SimpleTimeZone(3_600_000, "Europe/Atlantis"));

    assertThat(database.sql("SHOW TimeZone")).containsExactly("GMT");
  }

  @Test
  void aRoleThatMayNotSeeWhoWaitsIsNotKeptFromSaving() throws SQLException {
    database.sql("REVOKE SELECT ON pg_stat_activity FROM PUBLIC");
    try (Connection connection = database.connect()) {
      connection.createStatement().execute("SET ROLE pg_signal_backend");
      Standby standby = new Standby();

      assertThat(standby.check(connection)).isEmpty();
      assertThat(standby.isAway()).isFalse();
    }
  }

  @Test
  void thePoolReportsAnOutageAndRecoversFromIt() throws SQLException {
    try (ConnectionPool pool = new ConnectionPool(DatabaseUrl.parse(database.url()))) {
      List<Boolean> reports = new CopyOnWriteArrayList<>();
      pool.watch(reports::add);
      pool.dataSource().getConnection().close();

      database.goAway();
      await().until(() -> reports.contains(false));
      database.comeBack();

      await().untilAsserted(() -> assertThat(reports).containsExactly(true, false, true));
      try (Connection connection = pool.dataSource().getConnection()) {
        assertThat(connection.isValid(1)).isTrue();
      }
    }
  }
}
