package dev.holdfast.adapters.postgres.write;

import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.lineage.Lineage;
import dev.holdfast.adapters.postgres.read.JournalMapper;
import dev.holdfast.adapters.postgres.read.RecordMapper;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.application.port.WritePort;

/** The write port. */
public final class PostgresWriter implements WritePort {
  private final Database database;
  private final RowReader reader;

  private final Lineage lineage;

  public PostgresWriter(Database database, RowReader reader, Lineage lineage) {
    this.lineage = lineage;
    this.reader = reader;
    this.database =
        database.with(WriteMapper.class).with(RecordMapper.class).with(JournalMapper.class);
  }

  @Override
  public Transaction begin(long maxLoadedBytes) {
    return new PostgresTransaction(database.openToWrite(), reader, lineage, maxLoadedBytes);
  }
}
