package dev.holdfast.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.holdfast.adapters.postgres.lineage.Lineage;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.adapters.postgres.write.PostgresWriter;
import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.port.Call;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.WritePort;
import dev.holdfast.domain.Kinds;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.customer.DisplayName;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Patch;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.write.Actor;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Origin;
import dev.holdfast.domain.write.Precondition;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.domain.write.Write;
import javax.sql.DataSource;

/**
 * A database with the committer on it. All of it goes over one connection, for tests to inspect.
 */
public final class Store implements AutoCloseable, CommitObserver {
  final TestDatabase postgres = TestDatabase.create();
  final HikariDataSource connection = oneConnectionOf(postgres.dataSource());
  public final Database database = new Database(connection);
  final WritePort writer = new PostgresWriter(database, new Lineage(database));
  final Committer committer = new Committer(writer, this);

  private static HikariDataSource oneConnectionOf(DataSource pool) {
    HikariConfig config = new HikariConfig();
    config.setDataSource(pool);
    config.setMaximumPoolSize(1);
    return new HikariDataSource(config);
  }

  public static RecordName customer(String id) {
    return Kinds.parse("customers/" + id);
  }

  public static UnitOfWork create(String id) {
    return unit("alice", id, new Edit.Create(named("Ada"), false));
  }

  public static UnitOfWork rename(String operator, String id, long seen) {
    Precondition precondition = new Precondition(new Version(seen), null, false);
    return unit(operator, id, new Edit.Update(named("Ada " + seen), false, precondition));
  }

  private static Patch named(String displayName) {
    Patch.Builder patch = Patch.builder();
    patch.set(Customer.DISPLAY_NAME, new DisplayName(displayName));
    return patch.build();
  }

  private static UnitOfWork unit(String operator, String id, Edit edit) {
    Actor actor = new Actor(new Operator(operator), new Operator(operator));
    return new UnitOfWork(new Origin(actor, "Test", null), new Write(customer(id), edit));
  }

  public void save(UnitOfWork... units) {
    for (UnitOfWork unit : units) {
      assertThat(committer.submit(unit, Call.BACKGROUND).join())
          .isInstanceOf(Outcome.Accepted.class);
    }
  }

  @Override
  public void decided(Decision decision) {}

  @Override
  public void groupCommitted(int units) {}

  @Override
  public void failed(String job, Throwable failure) {}

  @Override
  public void close() {
    committer.close();
    connection.close();
    postgres.close();
  }
}
