package dev.holdfast.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.lineage.Lineage;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.adapters.postgres.write.PostgresWriter;
import dev.holdfast.application.access.Call;
import dev.holdfast.application.access.Identity;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.access.Scope;
import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.WritePort;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.kind.Catalog;
import dev.holdfast.domain.order.Order;
import dev.holdfast.domain.order.OrderNote;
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
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;

/**
 * A database with the committer on it. All of it goes over one connection, for tests to inspect.
 */
public final class Store implements AutoCloseable, CommitObserver {
  public static final Catalog CATALOG =
      new Catalog(List.of(Customer.KIND, Order.KIND, OrderNote.KIND));
  public static final RowReader READER = new RowReader(CATALOG);

  static final Permit.ToRead READ =
      new Permit.ToRead(
          Call.of(new Identity(Actor.self(new Operator("reader")), Set.of(Scope.READ))));

  final TestDatabase postgres = TestDatabase.create();
  final HikariDataSource connection = oneConnectionOf(postgres.dataSource());
  public final Database database = new Database(connection);
  final WritePort writer = new PostgresWriter(database, READER, new Lineage(database));
  final Committer committer = new Committer(CATALOG, writer, this);

  private static HikariDataSource oneConnectionOf(DataSource pool) {
    HikariConfig config = new HikariConfig();
    config.setDataSource(pool);
    config.setMaximumPoolSize(1);
    return new HikariDataSource(config);
  }

  public static RecordName customer(String id) {
    return new RecordName("customers/" + id);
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
    patch.set("display_name", displayName);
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
