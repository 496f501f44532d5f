package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.soon;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Event;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.ListCustomersResponse;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.Verdict;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WriteResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** A row that was damaged by hand troubles its own record, and no other. */
class DamageTest {
  @AutoClose private final TwoInstances instances = new TwoInstances();
  private final OperatorStubs alice = instances.alice;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fields = '[1]'",
        "fields = '{}'",
        "fields = '{\"display_name\": \"A\", \"credit_limit\": \"1e40 USD\"}'",
        "updated_by = ''",
        "custody = '{\"grant\": {}}'"
      })
  void aListNamesTheRecordThatItCannotRead(String damage) {
    Customer damaged = alice.newCustomer();
    Customer sound = alice.newCustomer();
    instances.force("UPDATE records SET " + damage + " WHERE name = '" + damaged.getName() + "'");

    ListCustomersResponse page = alice.send(ListCustomersRequest.newBuilder());

    assertThat(page.getCustomersList()).containsExactly(sound);
    assertThat(page.getDamagedList()).containsExactly(damaged.getName());
    assertThat(Refused.failure(() -> alice.reread(damaged)).sentence()).contains(damaged.getName());
    List<Customer> listed = new ArrayList<>();
    assertThatThrownBy(
            () ->
                instances
                    .one
                    .client("carol")
                    .list(ListCustomersRequest.getDefaultInstance())
                    .forEach(listed::add))
        .hasMessageContaining(damaged.getName());
    assertThat(listed).containsExactly(sound);
    List<WriteResult> saves = alice.send(batch(raise(damaged), raise(sound)));
    assertThat(saves.get(0).getStatus().getMessage()).contains(damaged.getName());
    assertThat(saves.get(1).getVerdict()).isEqualTo(Verdict.VERDICT_SAVED);
  }

  @Test
  void aWatchGoesOnPastDamagedRevisionsAndDecisions() {
    List<String> names = Stream.generate(() -> alice.newCustomer().getName()).limit(3).toList();
    instances.force("UPDATE journal SET fields = '{}' WHERE name = '" + names.get(0) + "'");
    instances.force("UPDATE journal SET verdict = 'ODD' WHERE name = '" + names.get(1) + "'");

    try (Watching watch = alice.watch(WatchRequest.newBuilder().setFromStart(true))) {
      assertThat(watch.take(2))
          .extracting(event -> event.getDecision().getName(), Event::hasRecord)
          .containsExactly(tuple(names.get(0), false), tuple(names.get(2), true));
    }
    assertThat(alice.send(ListDecisionsRequest.newBuilder()).getDamagedList())
        .containsExactly(names.get(1));
  }

  @Test
  void lapsesAreRecordedBehindAnyNumberOfRowsOfAnUnknownKindAndTheLogNamesThose() {
    ListAppender<ILoggingEvent> log = new ListAppender<>();
    log.list = new CopyOnWriteArrayList<>();
    log.start();
    Logger logger = (Logger) LoggerFactory.getLogger("dev.holdfast");
    logger.addAppender(log);
    try {
      instances.force(
          """
          INSERT INTO records (name, version, fence, create_time, update_time, deleted, updated_by, fields, locked_by, locked_until)
          SELECT 'accounts/' || n, 1, 1, now(), now(), false, 'dba', '{}', 'dba', now() FROM generate_series(1, 300) n
          """);
      Customer customer = alice.newCustomer();
      alice.reserveAndLapse(customer);

      soon().until(() -> alice.verdicts(customer.getName()).contains(Verdict.VERDICT_EXPIRED));
      assertThat(log.list)
          .anyMatch(
              line -> String.valueOf(line.getKeyValuePairs()).contains("record=\"accounts/1\""));
    } finally {
      logger.detachAppender(log);
    }
  }
}
