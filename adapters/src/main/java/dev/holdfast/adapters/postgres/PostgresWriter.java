package dev.holdfast.adapters.postgres;

import dev.holdfast.application.port.WritePort;

/** The write port. */
public final class PostgresWriter implements WritePort {
  private final Database database;

  public PostgresWriter(Database database) {
    this.database = database;
  }

  @Override
  public Transaction begin() {
    return new PostgresTransaction(database.openToWrite());
  }
}
