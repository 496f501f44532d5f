package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.breakOff;
import static dev.holdfast.bootstrap.contract.Requests.commit;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.fullAttributes;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.release;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.seconds;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static dev.holdfast.v1.Action.ACTION_EXPIRE;
import static dev.holdfast.v1.Verdict.VERDICT_BROKEN;
import static dev.holdfast.v1.Verdict.VERDICT_EXPIRED;
import static dev.holdfast.v1.Verdict.VERDICT_RELEASED;
import static dev.holdfast.v1.Verdict.VERDICT_RESERVED;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.Event;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import dev.holdfast.v1.WriteResult;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WatchTest extends EndToEndFixture {
  /** What this test's ids start with. */
  private final String family = newId();

  private WatchRequest.Builder ours() {
    return WatchRequest.newBuilder().setPrefix("customers/" + family);
  }

  private CreateCustomerRequest.Builder member(Object id) {
    return createNew(customer()).setCustomerId(family + id);
  }

  private static List<String> names(List<Event> events) {
    return events.stream().map(event -> event.getDecision().getName()).toList();
  }

  @Test
  void aWatchStartsNowAndCarriesChangesToRecordsAndReservationsButNoRefusals() {
    Customer ada = alice.send(member("ada"));

    try (Watching watch = bob.watch(ours())) {
      ReserveResponse grant = alice.send(reserve(ada));
      refused(RECORD_RESERVED, () -> bob.send(raise(ada)));
      alice.newCustomer();
      alice.send(release(grant));
      Customer raised = bob.send(raise(ada));
      bob.send(update(raised.toBuilder()));
      bob.send(raise(raised).setValidateOnly(true));
      sue.send(breakOff(alice.send(reserve(ada))));
      Customer deleted = alice.send(delete(raised));

      List<Event> events = watch.take(6);

      assertThat(watch.first.getCursor()).isNotEmpty();
      assertThat(events)
          .map(event -> event.getDecision().getVerdict())
          .containsExactly(
              VERDICT_RESERVED,
              VERDICT_RELEASED,
              VERDICT_SAVED,
              VERDICT_RESERVED,
              VERDICT_BROKEN,
              VERDICT_SAVED);
      assertThat(events)
          .map(event -> event.getRecord().getCustomer())
          .startsWith(grant.getRecord().getCustomer(), ada, raised)
          .endsWith(raised, deleted);
      assertThat(events.toString()).doesNotContain(grant.getToken());
    }
  }

  @Test
  void aNameCoversThatRecordAloneAndItMayNotExistYet() {
    String name = "customers/" + family;

    try (Watching watch = bob.watch(WatchRequest.newBuilder().addNames(name))) {
      alice.send(member("-longer"));
      alice.send(member(""));

      assertThat(names(watch.take(1))).containsExactly(name);
    }
  }

  @Test
  void aCursorResumesOnAnotherInstanceWithWhatCameAfterIt() {
    String cursor;
    try (Watching watch = alice.watch(ours())) {
      alice.send(member("seen"));
      cursor = watch.nextMessage().getCursor();
    }
    Customer missed = alice.send(member("missed"));

    try (Watching watch = bob.watch(ours().setCursor(cursor))) {
      assertThat(names(watch.take(1))).containsExactly(missed.getName());
    }
  }

  @Test
  void fromTheStartAWatchReplaysEveryRevision() {
    Customer first = alice.send(member("ada"));
    Customer second = bob.send(raise(first));

    try (Watching watch = bob.watch(ours().setFromStart(true))) {
      assertThat(watch.take(2))
          .map(event -> event.getRecord().getCustomer())
          .containsExactly(first, second);
    }
  }

  @Test
  void aMalformedWatchIsInvalid() {
    invalid(
        () -> bob.watch(ours().addNames("customers/1").setCursor("made up")), "names", "cursor");
    invalid(() -> bob.watch(WatchRequest.newBuilder().addNames("customers/")), "names[0]");
  }

  @Test
  void aLargeCommitSpansMessagesAndOnlyItsLastHasACursor() {
    try (Watching watch = bob.watch(ours())) {
      var large = customer().clearAttributes().putAllAttributes(fullAttributes('x'));
      List<WriteResult> saved =
          alice.send(commit().addAllWrites(writes(200, n -> member(n).setCustomer(large))));

      List<Event> events = new ArrayList<>();
      List<String> cursors = new ArrayList<>();
      while (events.size() < 200) {
        WatchResponse message = watch.nextMessage();
        if (message.getEventsCount() > 0) {
          events.addAll(message.getEventsList());
          cursors.add(message.getCursor());
        }
      }

      assertThat(names(events)).isEqualTo(saved.stream().map(WriteResult::getName).toList());
      assertThat(cursors.remove(cursors.size() - 1)).isNotEmpty();
      assertThat(cursors).isNotEmpty().containsOnly("");
    }
  }

  @Test
  void aWatcherWhoStopsReadingHoldsUpNobodyAndLaterCatchesUp() {
    var large = customer().clearAttributes().putAllAttributes(fullAttributes('x'));
    List<String> written = new ArrayList<>();

    try (Watching slow = bob.watch(ours());
        Watching quick = bob.watch(ours())) {
      // About 9 MB of events: more than the transport's windows take.
      for (int round = 0; round < 4; round++) {
        alice.send(batch().addAllWrites(writes(100, n -> member(newId()).setCustomer(large))));
        written.addAll(names(quick.take(100)));
      }

      assertThat(names(slow.take(400))).isEqualTo(written).doesNotHaveDuplicates();
      Customer last = alice.send(member("last"));
      assertThat(names(slow.take(1))).containsExactly(last.getName());
    }
  }

  @Test
  void aLongUnrelatedTransactionStallsNothing() throws SQLException {
    try (Connection psql = instances.leaveOpen("CREATE TEMPORARY TABLE scratch AS SELECT 1");
        Watching watch = bob.watch(ours())) {
      Customer ada = alice.send(member("ada"));

      assertThat(names(watch.take(1))).containsExactly(ada.getName());
    }
  }

  @Waits
  void aLapseIsAnEvent() {
    Customer ada = alice.send(member("ada"));

    try (Watching watch = bob.watch(ours())) {
      alice.send(reserve(ada).setTtl(seconds(1)));

      Event lapse = watch.take(2).get(1);

      assertThat(lapse.getDecision())
          .extracting(Decision::getAction, Decision::getVerdict)
          .containsExactly(ACTION_EXPIRE, VERDICT_EXPIRED);
      assertThat(lapse.getRecord().getCustomer()).isEqualTo(ada);
    }
  }

  @Waits
  void aQuietWatchGetsAHeartbeatWhoseCursorMovesOn() {
    try (Watching watch = bob.watch(ours())) {
      alice.newCustomer();

      WatchResponse heartbeat = watch.nextMessage();

      assertThat(heartbeat.getEventsList()).isEmpty();
      assertThat(heartbeat.getCursor()).isNotEmpty().isNotEqualTo(watch.first.getCursor());
    }
  }
}
