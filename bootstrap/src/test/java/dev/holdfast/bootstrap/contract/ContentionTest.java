package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.Crowd.meanwhile;
import static dev.holdfast.bootstrap.contract.Crowd.outcome;
import static dev.holdfast.bootstrap.contract.Crowd.soon;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_BUSY;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_EXISTS;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Refused.wins;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.commit;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.instant;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static dev.holdfast.v1.Verdict.VERDICT_BUSY;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.Lists;
import dev.holdfast.v1.CommitFailure;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.WriteResult;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

class ContentionTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();

  private static OperatorStubs either(int caller) {
    return caller % 2 == 0 ? alice : bob;
  }

  @Test
  void sixtyFourCallersWhoRetryOnConflictAddExactlyTheirAcknowledgedSaves() {
    List<Integer> tries =
        atOnce(
            64,
            n -> {
              int count = 1;
              while (!wins(() -> either(n).send(raise(either(n).reread(ada))), VERSION_CONFLICT)) {
                assertThat(++count)
                    .as("each conflict is another's success")
                    .isLessThanOrEqualTo(64);
              }
              return count;
            });

    assertThat(tries).as("the callers did collide").anyMatch(count -> count > 1);
    assertThat(alice.reread(ada))
        .extracting(Customer::getCreditLimit, Customer::getVersion)
        .containsExactly(usd(1064), 65L);
  }

  @Test
  void ofSixtyFourWhoReserveAtOnceOneWins() {
    assertThat(atOnce(64, n -> wins(() -> either(n).send(reserve(ada)), RECORD_RESERVED)))
        .containsOnlyOnce(true);
  }

  @Test
  void ofThirtyTwoWhoCreateOneIdAtOnceOneWins() {
    String id = newId();

    assertThat(
            atOnce(
                32,
                n ->
                    wins(
                        () -> either(n).send(createNew(customer()).setCustomerId(id)),
                        RECORD_EXISTS)))
        .containsOnlyOnce(true);
  }

  @Test
  void commitsThatNameTheSameRecordsInOppositeOrdersAllGoThrough() {
    List<Customer> forwards = List.of(ada, alice.newCustomer(), alice.newCustomer());

    // Each merges a key of its own, so a busy verdict is the only way to fail.
    atOnce(
        8,
        n -> {
          List<Customer> order = n % 2 == 0 ? forwards : Lists.reverse(forwards);
          for (int round = 0; round < 12; round++) {
            String key = n + "-" + round;
            either(n / 2)
                .send(
                    commit()
                        .addAllWrites(
                            writes(
                                3,
                                i ->
                                    update(edit(order.get(i)).putAttributes(key, "x"))
                                        .setMerge(true))));
          }
          return n;
        });

    assertThat(forwards)
        .map(customer -> bob.reread(customer).getVersion())
        .containsOnly(1L + 8 * 12);
  }

  @Test
  void commitsThatWaitForTheSameRecordsInOppositeOrdersNeverDeadlock() throws SQLException {
    try (TwoInstances own = new TwoInstances()) {
      // By default PostgreSQL looks for a deadlock after a second, when a lane has long given up.
      String database = own.sql("SELECT current_database()").get(0);
      own.sql("ALTER DATABASE " + database + " SET deadlock_timeout = '1ms'");
      own.one.restart();
      own.two.restart();

      for (int round = 0; round < 10; round++) {
        meetInTheMiddle(own);
      }

      assertThat(deadlocksIn(own)).isZero();
    }
  }

  /**
   * Two commits wait for three rows, and the middle one is freed last. Had they begun at opposite
   * ends, each would by then hold a row that the other needs.
   */
  private static void meetInTheMiddle(TwoInstances own) throws SQLException {
    List<Customer> rows =
        Stream.generate(own.alice::newCustomer)
            .limit(3)
            .sorted(comparing(Customer::getName))
            .toList();
    List<Future<?>> commits;
    try (Connection psql = own.lockRow(rows.get(1).getName());
        Statement statement = psql.createStatement()) {
      statement.execute("SAVEPOINT ends; SELECT FROM records FOR UPDATE");
      commits = List.of(raiseAll(own.alice, rows), raiseAll(own.bob, Lists.reverse(rows)));
      String blocked =
          "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
      soon().until(() -> own.sql(blocked).size() == 2 || commits.stream().anyMatch(Future::isDone));
      statement.execute("ROLLBACK TO ends; SELECT pg_sleep(0.03); ROLLBACK");
    }
    commits.forEach(Crowd::outcome);
  }

  /** Only one can be saved, and on a slow machine neither. The verdicts are not the point. */
  private static Future<?> raiseAll(OperatorStubs stubs, List<Customer> rows) {
    var request = commit().addAllWrites(writes(rows.size(), i -> raise(rows.get(i))));
    return meanwhile(() -> catchThrowable(() -> stubs.send(request)));
  }

  /** A backend may keep its counts to itself until it ends. */
  private static int deadlocksIn(TwoInstances own) {
    own.one.stop();
    own.two.stop();
    String here = " WHERE datname = current_database()";
    soon()
        .until(
            () ->
                own.sql("SELECT pid FROM pg_stat_activity" + here + " AND pid != pg_backend_pid()")
                    .isEmpty());
    return Integer.parseInt(own.sql("SELECT deadlocks FROM pg_stat_database" + here).get(0));
  }

  @Test
  void aBatchGetNeverSeesHalfOfACommit() {
    List<String> pair = List.of(ada.getName(), alice.newCustomer().getName());
    Future<Integer> writer =
        meanwhile(
            () -> {
              for (int round = 0; round < 60; round++) {
                List<Record> seen = alice.get(pair).getRecordsList();
                alice.send(
                    commit(raise(seen.get(0).getCustomer()), raise(seen.get(1).getCustomer())));
              }
              return 60;
            });

    while (!writer.isDone()) {
      List<Record> seen = bob.get(pair).getRecordsList();
      assertThat(seen.get(0).getCustomer().getVersion())
          .isEqualTo(seen.get(1).getCustomer().getVersion());
    }
    assertThat(outcome(writer)).isEqualTo(bob.reread(ada).getVersion() - 1);
  }

  @Waits
  void aRowLockedFromPsqlIsBusyAfterTwoSecondsAndDelaysNoOther() throws SQLException {
    Customer neighbour = alice.newCustomer();

    try (Connection psql = instances.lockRow(ada.getName())) {
      List<WriteResult> results = alice.send(batch(raise(ada), raise(neighbour)));

      assertThat(results).map(WriteResult::getVerdict).containsExactly(VERDICT_BUSY, VERDICT_SAVED);
      new Refused(results.get(0).getStatus()).because(RECORD_BUSY);
      assertThat(bob.reread(ada)).isEqualTo(ada);
    }

    Decision busy = bob.decisions(ada.getName()).get(0);
    Decision saved = bob.decisions(neighbour.getName()).get(0);
    assertThat(busy.getLockWait().getSeconds()).isGreaterThanOrEqualTo(2);
    assertThat(instant(saved.getDecideTime())).isBefore(instant(busy.getDecideTime()));
    assertThat(alice.send(raise(ada)).getVersion()).isEqualTo(2);
  }

  @Waits
  void aCommitThatMeetsALockedRowIsBusyAsAWhole() throws SQLException {
    Customer free = alice.newCustomer();

    try (Connection psql = instances.lockRow(ada.getName())) {
      Refused busy = refused(RECORD_BUSY, () -> bob.send(commit(raise(free), raise(ada))));

      assertThat(busy.detail(CommitFailure.class).getFailuresList())
          .map(CommitFailure.Failure::getIndex)
          .containsExactly(1);
    }
    assertThat(alice.reread(free)).isEqualTo(free);
  }

  @Waits
  void aSaveGoesThroughOnceABriefRowLockIsGone() throws SQLException {
    Future<Customer> save;
    try (Connection psql = instances.lockRow(ada.getName())) {
      int blocker = psql.unwrap(PGConnection.class).getBackendPID();
      save = meanwhile(() -> alice.send(raise(ada)));
      soon()
          .until(
              () ->
                  !instances
                      .sql(
                          "SELECT pid FROM pg_stat_activity WHERE "
                              + blocker
                              + " = ANY (pg_blocking_pids(pid))")
                      .isEmpty());
    }

    assertThat(outcome(save).getVersion()).isEqualTo(2);
  }
}
