package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.INVALID_FIELD;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RESERVATION_LOST;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.breakOff;
import static dev.holdfast.bootstrap.contract.Requests.commit;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.fullAttributes;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.seconds;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.widest;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static dev.holdfast.v1.Verdict.VERDICT_CONFLICT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.rpc.BadRequest;
import com.google.rpc.PreconditionFailure;
import dev.holdfast.application.access.Scope;
import dev.holdfast.v1.CommitFailure;
import dev.holdfast.v1.Conflict;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Reservation;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.WriteResult;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** {@link Refused} holds every status under 4 KiB, and a real client has received each of these. */
class StatusSizeTest extends EndToEndFixture {
  private final OperatorStubs longName =
      new OperatorStubs(instances.one.client(widest(256), Scope.SUPERVISE));

  private Conflict conflictAfter(Customer.Builder base, UnaryOperator<Customer.Builder> change) {
    Customer seen = alice.send(createNew(base));
    alice.send(update(change.apply(edit(seen))));
    Conflict conflict = refused(VERSION_CONFLICT, () -> bob.send(raise(seen))).conflict();
    assertThat(conflict)
        .extracting(
            Conflict::getName,
            Conflict::getExpectedVersion,
            Conflict::getActualVersion,
            Conflict::getMergeable,
            Conflict::getTruncated,
            Conflict::hasCurrent)
        .containsExactly(seen.getName(), 1L, 2L, true, true, false);
    return conflict;
  }

  @Test
  void inALargeConflictTheCurrentRecordGivesWayFirst() {
    Conflict conflict =
        conflictAfter(
            customer().putAttributes("essay", "x".repeat(5000)),
            edit -> edit.setEmail("b@example.com"));

    assertThat(conflict.getFieldsList())
        .map(Conflict.Field::getTheirs)
        .containsExactly("b@example.com");
  }

  @Test
  void thenTheValues() {
    Conflict conflict =
        conflictAfter(customer(), edit -> edit.putAttributes("essay", "x".repeat(5000)));

    assertThat(conflict.getFieldsList())
        .extracting(
            Conflict.Field::getPath, Conflict.Field::hasTheirs, Conflict.Field::getChangedBy)
        .containsExactly(tuple("attributes.essay", false, "alice"));
  }

  @Test
  void thenThePaths() {
    assertThat(
            conflictAfter(
                    customer().clearAttributes(),
                    edit -> edit.putAllAttributes(fullAttributes('x')))
                .getFieldsList())
        .isEmpty();
  }

  @Test
  void aReservationWithTheLongestTextsStillSaysWhoHoldsItAndUntilWhen() {
    Customer ada = alice.send(createNew(customer()).setCustomerId(newId() + "x".repeat(92)));
    ReserveResponse grant = longName.send(reserve(ada).setPurpose(widest(256)));
    List<Future<ReserveResponse>> waiters =
        IntStream.range(0, 4).mapToObj(n -> longName.queue(reserve(ada))).toList();
    Reservation broken =
        longName.send(breakOff(grant).setComment(widest(2000)).setGrace(seconds(60)));

    for (ThrowingCallable call :
        List.<ThrowingCallable>of(
            () -> bob.send(raise(ada)),
            () -> bob.send(commit().addAllWrites(writes(500, n -> raise(ada)))))) {
      assertThat(refused(RECORD_RESERVED, call).detail(Reservation.class))
          .extracting(Reservation::getHolder, Reservation::getExpireTime)
          .containsExactly(widest(256), broken.getExpireTime());
    }
    waiters.forEach(waiter -> waiter.cancel(true));
  }

  @Test
  void theLongestBreakStillReachesItsHolder() {
    Customer ada = alice.send(createNew(customer()).setCustomerId(newId() + "x".repeat(92)));
    ReserveResponse grant = alice.send(reserve(ada));
    longName.send(breakOff(grant).setComment("é".repeat(2000)));
    var save = raise(ada).setReservationToken(grant.getToken());

    for (ThrowingCallable call :
        List.<ThrowingCallable>of(
            () -> alice.send(save),
            () -> alice.send(commit().addAllWrites(writes(500, n -> save))))) {
      assertThat(
              refused(RESERVATION_LOST, call)
                  .detail(PreconditionFailure.class)
                  .getViolations(0)
                  .getDescription())
          .contains(widest(256), "é".repeat(100));
    }
  }

  @Test
  void aCommitWithFiveHundredFailuresListsTheFirstOfThem() {
    Customer ada = alice.newCustomer();
    alice.send(raise(ada));

    CommitFailure failures =
        refused(
                VERSION_CONFLICT,
                () -> bob.send(commit().addAllWrites(writes(500, n -> raise(ada)))))
            .detail(CommitFailure.class);

    assertThat(failures.getTruncated()).isTrue();
    assertThat(failures.getFailuresList()).map(CommitFailure.Failure::getIndex).startsWith(0, 1, 2);
  }

  @Test
  void aRequestWithThousandsOfBadFieldsNamesTheFirstOfThem() {
    var bad = update(Customer.newBuilder().setName(widest(200)), widest(500), "display_name");

    BadRequest fields =
        refused(INVALID_FIELD, () -> bob.send(commit().addAllWrites(writes(500, n -> bad))))
            .detail(BadRequest.class);

    assertThat(fields.getFieldViolations(0).getField()).startsWith("writes[0].update_customer.");
  }

  @Test
  void aBatchOfAThousandLargeConflictsFitsInAMessage() {
    Customer ada = alice.send(createNew(customer()).setCustomerId(newId() + "x".repeat(92)));
    alice.send(update(edit(ada).putAttributes("essay", "x".repeat(1300))));

    List<WriteResult> results = bob.send(batch().addAllWrites(writes(1000, n -> raise(ada))));

    assertThat(results).hasSize(1000).map(WriteResult::getVerdict).containsOnly(VERDICT_CONFLICT);
    assertThat(new Refused(results.get(999).getStatus()).status().getSerializedSize())
        .isGreaterThan(3000);
  }
}
