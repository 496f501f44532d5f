package dev.holdfast.adapters.postgres.write;

import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.lineage.Lineage;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.application.port.WritePort;

/** The write port. */
public record PostgresWriter(Database database, RowReader reader, Lineage lineage)
    implements WritePort {
  @Override
  public Transaction begin(long maxLoadedBytes) {
    return new PostgresTransaction(database.openToWrite(), reader, lineage, maxLoadedBytes);
  }
}
