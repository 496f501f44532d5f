package dev.holdfast.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.adapters.postgres.read.PostgresRecords;
import dev.holdfast.application.access.Call;
import dev.holdfast.application.concurrent.QueryRunner;
import dev.holdfast.application.port.WritePort;
import dev.holdfast.application.query.RecordQueries;
import dev.holdfast.domain.decision.CommitPlan;
import dev.holdfast.domain.decision.CommitPolicy;
import dev.holdfast.domain.decision.Snapshot;
import dev.holdfast.domain.journal.CommitId;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.kind.SearchKeys;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.domain.state.StoredRecord;
import dev.holdfast.domain.write.UnitOfWork;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is left when a group cannot be stored. */
class GroupFailureTest {
  @AutoClose private final Store store = new Store();

  @BeforeEach
  void createTwoCustomers() {
    store.save(Store.create("ada"), Store.create("grace"));
  }

  private List<String> revisions(String table) {
    return store.postgres.sql("SELECT name || ' ' || version FROM " + table + " ORDER BY 1");
  }

  @Test
  void theVersionGuardRollsBackAWholeGroupThatWasDecidedOnAStaleRow() {
    WritePort port = store.writer;
    Set<RecordName> names = Set.of(Store.customer("ada"), Store.customer("grace"));
    Map<RecordName, StoredRecord> stale;
    try (WritePort.Transaction earlier = port.begin(Long.MAX_VALUE)) {
      stale = earlier.read(names);
    }
    store.save(Store.rename("bob", "grace", 1));

    try (WritePort.Transaction transaction = port.begin(Long.MAX_VALUE)) {
      WritePort.Locks locks = transaction.lock(names, Set.of());
      Snapshot snapshot =
          new Snapshot(
              Store.CATALOG,
              locks.now(),
              locks.floor(),
              new Snapshot.Facts(stale, Map.of(), Map.of()));
      List<WritePort.RowChange> changes = new ArrayList<>();
      List<JournalEntry> entries = new ArrayList<>();
      for (UnitOfWork unit :
          List.of(
              Store.create("new"),
              Store.rename("alice", "ada", 1),
              Store.rename("alice", "grace", 1))) {
        CommitPlan plan =
            CommitPolicy.decide(
                unit, snapshot, new CommitId(locks.group(), entries.size()), Duration.ZERO);
        plan.changes()
            .forEach(
                after ->
                    changes.add(
                        new WritePort.RowChange(stale.get(after.name()), after, SearchKeys.NONE)));
        entries.addAll(plan.entries());
      }

      assertThatThrownBy(() -> transaction.commit(changes, entries))
          .hasMessageContaining("the version guard let 1 of 2 rows through");
    }

    assertThat(revisions("records")).containsExactly("customers/ada 1", "customers/grace 2");
    assertThat(revisions("journal"))
        .containsExactly("customers/ada 1", "customers/grace 1", "customers/grace 2");
    store.save(Store.rename("alice", "ada", 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE records SET fields = '[]' WHERE name = 'customers/ada'",
        "UPDATE records SET fields = '{}', custody = '{\"grant\": {}}' WHERE name = 'customers/ada'",
        "ALTER TABLE records ADD CHECK (name != 'customers/ada' OR version = 1)"
      })
  void aRowThatCannotBeReadOrWrittenFailsAloneInItsGroup(String damage) {
    store.postgres.sql("SET session_replication_role = replica; " + damage);

    var answers =
        store.committer.submitAll(
            List.of(
                Store.create("new"),
                Store.rename("bob", "ada", 1),
                Store.rename("bob", "grace", 1)),
            Call.BACKGROUND);

    assertThat(answers)
        .map(answer -> answer.handle((outcome, failure) -> failure == null).join())
        .containsExactly(true, false, true);
    assertThat(revisions("records"))
        .containsExactly("customers/ada 1", "customers/grace 2", "customers/new 1");
  }

  @Test
  void aDamagedRowFailsAloneAmongReadsThatShareAStatement() throws SQLException {
    store.postgres.sql(
        "SET session_replication_role = replica; UPDATE records SET fields = '[]' WHERE name = 'customers/ada'");
    List<CompletableFuture<RecordView>> reads;

    try (QueryRunner queries = new QueryRunner(store);
        RecordQueries reader =
            new RecordQueries(new PostgresRecords(store.database, Store.READER), queries, store)) {
      // While the only connection is taken, the reads pile up.
      try (Connection taken = store.connection.getConnection()) {
        reads =
            Stream.of("grace", "ada", "grace", "ada", "grace")
                .map(id -> reader.get(Store.READ, Store.customer(id), false))
                .toList();
      }

      assertThat(reads)
          .map(read -> read.handle((found, failure) -> failure == null).join())
          .containsExactly(true, false, true, false, true);
    }
  }
}
