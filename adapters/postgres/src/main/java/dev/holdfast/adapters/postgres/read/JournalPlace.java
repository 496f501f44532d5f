package dev.holdfast.adapters.postgres.read;

import dev.holdfast.adapters.postgres.sql.ResultRow;
import dev.holdfast.adapters.postgres.sql.Sql;

/**
 * A row's place in an ordering of the journal.
 *
 * @param key what the ordering starts with, as text
 */
record JournalPlace(long group, int seq, String key) {
  static String of(ResultRow row, String key) {
    return row.number("group_id") + " " + row.number("seq") + " " + key;
  }

  static JournalPlace parse(String text) {
    String[] parts = text.split(" ", 3);
    return new JournalPlace(Long.parseLong(parts[0]), Integer.parseInt(parts[1]), parts[2]);
  }

  /** Adds its group and seq to a statement's parameters, and returns its key. */
  String addTo(Sql sql) {
    sql.with("group", group).with("seq", seq);
    return key;
  }
}
