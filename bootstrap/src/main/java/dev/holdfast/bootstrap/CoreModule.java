package dev.holdfast.bootstrap;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import dev.holdfast.adapters.api.message.MessageCatalog;
import dev.holdfast.adapters.api.service.Endpoints;
import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.lineage.Lineage;
import dev.holdfast.adapters.postgres.read.PostgresAudit;
import dev.holdfast.adapters.postgres.read.PostgresFeed;
import dev.holdfast.adapters.postgres.read.PostgresJournal;
import dev.holdfast.adapters.postgres.read.PostgresRecords;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.adapters.postgres.write.PostgresWriter;
import dev.holdfast.application.UseCases;
import dev.holdfast.application.port.AuditPort;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.FeedPort;
import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.Ports;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.application.port.WritePort;
import dev.holdfast.domain.kind.Catalog;
import javax.sql.DataSource;

/** Wires the use cases to PostgreSQL and gRPC. */
public final class CoreModule extends AbstractModule {
  private final MessageCatalog messages;
  private final Catalog kinds;
  private final RowReader reader;
  private final Database database;
  private final CommitObserver observer;

  public CoreModule(MessageCatalog messages, DataSource pool, CommitObserver observer) {
    this.messages = messages;
    this.observer = observer;
    kinds = messages.kinds();
    reader = new RowReader(kinds);
    database = new Database(pool);
  }

  @Override
  protected void configure() {
    Lineage lineage = new Lineage(database);
    bind(Lineage.class).toInstance(lineage);
    bind(WritePort.class).toInstance(new PostgresWriter(database, reader, lineage));
    bind(ReadPort.class).toInstance(new PostgresRecords(database, reader));
    bind(JournalPort.class).toInstance(new PostgresJournal(database, reader));
    bind(FeedPort.class).toInstance(new PostgresFeed(database, reader, observer));
    bind(AuditPort.class).toInstance(new PostgresAudit(database, reader));
  }

  @Provides
  @Singleton
  UseCases useCases(
      WritePort writes, ReadPort records, JournalPort journal, FeedPort feed, AuditPort audit) {
    return new UseCases(kinds, new Ports(writes, records, journal, feed, audit), observer);
  }

  @Provides
  Endpoints endpoints(UseCases useCases) {
    return new Endpoints(messages, useCases, observer);
  }
}
