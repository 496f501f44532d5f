package dev.holdfast.adapters.postgres.connection;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** An instance's connections to the primary, in autocommit mode. */
public final class ConnectionPool implements AutoCloseable {
  /** Enough for the committer, the waits on locked rows, reads and the feed at once. */
  private static final int SIZE = 14;

  /** SQL states of a lost connection, a server in trouble, a standby, and the timeouts. */
  private static final List<String> OUTAGES = List.of("08", "53", "57", "58", "25", "55P03");

  private final Primary primary;
  private final HikariDataSource pool;

  /** Returns at once: connections are made in the background. */
  public ConnectionPool(DatabaseUrl url) {
    primary = new Primary(url);
    HikariConfig config = new HikariConfig();
    config.setPoolName("holdfast");
    config.setDataSource(primary);
    config.setMaximumPoolSize(SIZE);
    config.setMinimumIdle(4);
    config.setConnectionTimeout(2_000);
    config.setValidationTimeout(1_000);
    config.setInitializationFailTimeout(-1);
    config.setExceptionOverride(new EvictDemoted());
    pool = new HikariDataSource(config);
  }

  public DataSource dataSource() {
    return pool;
  }

  /** Tells the listener, now and at each change, whether a primary takes saves. Call it once. */
  public void watch(Consumer<Boolean> listener) {
    primary.watch(listener);
  }

  public void reportTo(Object micrometerRegistry) {
    pool.setMetricRegistry(micrometerRegistry);
  }

  /** Whether the database or the way to it failed, and not the statement. */
  public static boolean isOutage(SQLException failure) {
    String state = failure.getSQLState();
    return state == null
        || failure instanceof SQLTransientConnectionException
        || OUTAGES.stream().anyMatch(state::startsWith);
  }

  @Override
  public void close() {
    primary.close();
    pool.close();
  }
}
