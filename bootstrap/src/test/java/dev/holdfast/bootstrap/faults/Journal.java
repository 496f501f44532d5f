package dev.holdfast.bootstrap.faults;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import dev.holdfast.v1.Verdict;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.Map;

/** Reads the journal's table with plain SQL, so that none of the service's code vouches for it. */
final class Journal {
  private static final String CHANGES =
      " FROM journal WHERE verdict IN"
          + " ('SAVED', 'MERGED', 'RESERVED', 'REVIVED', 'RELEASED', 'EXPIRED', 'BROKEN')";

  private Journal() {}

  /** How many entries each record has. */
  static Multiset<String> count(Connection database) throws SQLException {
    Multiset<String> counts = HashMultiset.create();
    try (Statement statement = database.createStatement()) {
      ResultSet row = statement.executeQuery("SELECT name, count(*)" + CHANGES + " GROUP BY name");
      while (row.next()) {
        counts.add(row.getString(1), row.getInt(2));
      }
    }
    return counts;
  }

  /** Each record's entries, in the order in which they had its row lock. */
  static ListMultimap<String, ObservedChange> read(Connection database) throws SQLException {
    ListMultimap<String, ObservedChange> entries = ArrayListMultimap.create();
    StringBuilder sql = new StringBuilder("SELECT name, version, verdict, operator, decide_time");
    sql.append(", coalesce(request_id, '') AS request");
    for (String key : History.KEYS) {
      sql.append(", coalesce(fields ->> 'attributes.%s', '') AS %s".formatted(key, key));
    }
    try (Statement statement = database.createStatement()) {
      ResultSet row = statement.executeQuery(sql + CHANGES + " ORDER BY group_id, seq");
      while (row.next()) {
        ObservedChange entry = entry(row);
        entries.put(entry.name(), entry);
      }
    }
    return entries;
  }

  private static ObservedChange entry(ResultSet row) throws SQLException {
    Map<String, String> attributes = new HashMap<>();
    for (String key : History.KEYS) {
      attributes.put(key, row.getString(key));
    }
    return new ObservedChange(
        row.getString("name"),
        row.getLong("version"),
        Verdict.valueOf("VERDICT_" + row.getString("verdict")),
        row.getString("operator"),
        row.getString("request"),
        row.getObject("decide_time", OffsetDateTime.class).toInstant(),
        History.marksIn(attributes));
  }
}
