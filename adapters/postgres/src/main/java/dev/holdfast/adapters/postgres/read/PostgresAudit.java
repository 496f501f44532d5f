package dev.holdfast.adapters.postgres.read;

import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.format.StoredJson;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.adapters.postgres.sql.Pages;
import dev.holdfast.adapters.postgres.sql.ResultRow;
import dev.holdfast.application.port.AuditPort;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.journal.audit.AuditEntry;
import dev.holdfast.domain.journal.audit.RowComparison;
import dev.holdfast.domain.record.Floor;
import org.jspecify.annotations.Nullable;

/** The audit port. It reads rows that may have been written by hand, and trusts none of them. */
public final class PostgresAudit implements AuditPort {
  private static final int PAGE_SIZE = 2_000;

  private final Database database;
  private final RowReader reader;

  public PostgresAudit(Database database, RowReader reader) {
    this.database = database.with(AuditMapper.class);
    this.reader = reader;
  }

  @Override
  public long estimatedSize() {
    return database
        .query(AuditMapper.class, AuditMapper::estimatedSize, row -> row.number("size"))
        .get(0);
  }

  @Override
  public Page<RowComparison> rows(@Nullable String after) {
    return Pages.read(
        database,
        AuditMapper.class,
        (mapper, rows) -> mapper.rows(after, PAGE_SIZE, rows),
        row ->
            new RowComparison(
                row.text("name"),
                row.number("version"),
                row.number("last_revision"),
                row.texts("differing")),
        row -> row.text("name"));
  }

  @Override
  public Page<AuditEntry> entries(@Nullable String after) {
    return Pages.read(
        database,
        AuditMapper.class,
        (mapper, rows) -> {
          if (after == null) {
            mapper.entries(null, 0, 0, 0, PAGE_SIZE, rows);
          } else {
            JournalPlace place = JournalPlace.parse(after);
            String[] key = place.key().split(" ", 2);
            mapper.entries(
                key[1], Long.parseLong(key[0]), place.group(), place.seq(), PAGE_SIZE, rows);
          }
        },
        this::entry,
        row -> JournalPlace.of(row, row.number("version") + " " + row.text("name")));
  }

  private AuditEntry entry(ResultRow row) {
    String name = row.text("name");
    long version = row.number("version");
    try {
      String fields = row.optionalText("fields");
      return new AuditEntry(
          name,
          version,
          new Floor(row.number("floor")),
          reader.decision(row),
          fields == null ? null : StoredJson.fields(fields),
          row.flag("deleted"),
          row.flag("orphaned"));
    } catch (RuntimeException unreadable) {
      return new AuditEntry(name, version, Floor.NONE, null, null, false, false);
    }
  }
}
