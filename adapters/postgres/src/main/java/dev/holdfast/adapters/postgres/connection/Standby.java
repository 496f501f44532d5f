package dev.holdfast.adapters.postgres.connection;

import static java.util.stream.Collectors.toSet;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether the primary's synchronous standby is away. No timeout ends a commit's wait for it, and
 * the backend stays when its client gives up. So no save may begin meanwhile, or they would use up
 * the server's connections one by one.
 */
public final class Standby {
  private static final Logger LOG = LoggerFactory.getLogger(Standby.class);

  /** Long enough for a standby to restart, or for a network to stumble. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /**
   * The commits that wait, and a row for those that would because no standby is connected. Any role
   * may see its own waits, and how many standbys there are.
   */
  private static final String WAITS =
      """
      SELECT * FROM (
        SELECT pid, backend_xid::text FROM pg_stat_activity
        WHERE wait_event = 'SyncRep' AND usename = session_user AND datname = current_database()
        UNION ALL
        SELECT 0, '' WHERE current_setting('synchronous_commit') != 'local'
          AND NOT EXISTS (SELECT FROM pg_stat_replication)
      ) waits WHERE current_setting('synchronous_standby_names') != ''
      """;

  private record Wait(int backend, String transaction) {}

  private Map<Wait, Long> firstSeen = Map.of();
  private boolean hidden;
  private volatile boolean away;

  /** The standby of a {@link ConnectionPool}'s primary. */
  public static Standby behind(DataSource pool) {
    try {
      return pool.unwrap(Primary.class).standby();
    } catch (SQLException e) {
      throw new IllegalArgumentException("The data source is not a ConnectionPool's.", e);
    }
  }

  public boolean isAway() {
    return away;
  }

  /** Looks again, always from one thread. Returns the backends that wait in vain. */
  Set<Integer> check(Connection primary) throws SQLException {
    long now = System.nanoTime();
    firstSeen = hidden ? Map.of() : waits(primary, now);
    away = firstSeen.values().stream().anyMatch(since -> now - since > PATIENCE.toNanos());
    return away ? firstSeen.keySet().stream().map(Wait::backend).collect(toSet()) : Set.of();
  }

  private Map<Wait, Long> waits(Connection primary, long now) throws SQLException {
    Map<Wait, Long> waits = new HashMap<>();
    try (PreparedStatement statement = primary.prepareStatement(WAITS);
        ResultSet rows = statement.executeQuery()) {
      while (rows.next()) {
        Wait wait = new Wait(rows.getInt(1), rows.getString(2));
        waits.put(wait, firstSeen.getOrDefault(wait, now));
      }
    } catch (SQLException e) {
      if (ConnectionPool.isOutage(e)) {
        throw e;
      }
      // Some sites revoke these views from everybody, and saves do not need them.
      hidden = true;
      LOG.warn("The loss of a synchronous standby will go unnoticed: {}", e.getMessage());
    }
    return waits;
  }
}
