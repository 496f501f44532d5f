package dev.holdfast.adapters.postgres;

import dev.holdfast.application.port.WritePort;

/** The write port. */
public final class PostgresWriter implements WritePort {
  private final Database database;

  private final Lineage lineage;

  public PostgresWriter(Database database, Lineage lineage) {
    this.lineage = lineage;
    this.database = database;
  }

  @Override
  public Transaction begin(long maxLoadedBytes) {
    return new PostgresTransaction(database.openToWrite(), lineage, maxLoadedBytes);
  }
}
