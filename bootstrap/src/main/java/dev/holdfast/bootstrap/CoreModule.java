package dev.holdfast.bootstrap;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import dev.holdfast.adapters.api.service.Endpoints;
import dev.holdfast.adapters.postgres.lineage.Lineage;
import dev.holdfast.adapters.postgres.lineage.LineageJob;
import dev.holdfast.adapters.postgres.read.PostgresAudit;
import dev.holdfast.adapters.postgres.read.PostgresFeed;
import dev.holdfast.adapters.postgres.read.PostgresJournal;
import dev.holdfast.adapters.postgres.read.PostgresRecords;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.adapters.postgres.write.PostgresWriter;
import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.concurrent.QueryRunner;
import dev.holdfast.application.feed.FeedDispatcher;
import dev.holdfast.application.optimistic.ConflictExplainer;
import dev.holdfast.application.optimistic.OptimisticEditing;
import dev.holdfast.application.pessimistic.LapseRecorder;
import dev.holdfast.application.pessimistic.PessimisticEditing;
import dev.holdfast.application.port.AuditPort;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.FeedPort;
import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.application.port.WritePort;
import dev.holdfast.application.query.HistoryQueries;
import dev.holdfast.application.query.RecordQueries;
import dev.holdfast.application.verify.Verifier;
import java.lang.reflect.Constructor;
import javax.sql.DataSource;

/** Wires the use cases to PostgreSQL and gRPC. It needs a data source and an observer. */
public final class CoreModule extends AbstractModule {
  @Override
  protected void configure() {
    requireBinding(DataSource.class);
    requireBinding(CommitObserver.class);

    single(Database.class);
    single(Lineage.class);
    single(LineageJob.class);
    single(WritePort.class, PostgresWriter.class);
    single(ReadPort.class, PostgresRecords.class);
    single(JournalPort.class, PostgresJournal.class);
    single(FeedPort.class, PostgresFeed.class);
    single(AuditPort.class, PostgresAudit.class);

    single(QueryRunner.class);
    single(Committer.class);
    single(ConflictExplainer.class);
    single(OptimisticEditing.class);
    single(PessimisticEditing.class);
    single(LapseRecorder.class);
    single(RecordQueries.class);
    single(HistoryQueries.class);
    single(FeedDispatcher.class);
    single(Verifier.class);

    single(Endpoints.class);
    single(Core.class);
  }

  private <T> void single(Class<T> type) {
    single(type, type);
  }

  /** Binds to the one public constructor, so that the other modules need not know of Guice. */
  private <T, I extends T> void single(Class<T> type, Class<I> implementation) {
    @SuppressWarnings("unchecked") // A class's constructors make that class.
    Constructor<I> constructor = (Constructor<I>) implementation.getConstructors()[0];
    bind(type).toConstructor(constructor).in(Scopes.SINGLETON);
  }
}
