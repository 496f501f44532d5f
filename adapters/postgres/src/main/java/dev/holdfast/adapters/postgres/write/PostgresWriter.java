package dev.holdfast.adapters.postgres.write;

import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.lineage.Lineage;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.application.port.WritePort;

/** The write port. */
public record PostgresWriter(Database database, RowReader reader, Lineage lineage)
    implements WritePort {
  /**
   * Enough for the largest commit of customers. Only one transaction at a time can come near it.
   */
  private static final long MAX_KEPT_BYTES = 80 << 20;

  @Override
  public Transaction begin(long maxLoadedBytes) {
    return new PostgresTransaction(
        database.openToWrite().keepingUpTo(MAX_KEPT_BYTES), reader, lineage, maxLoadedBytes);
  }
}
