package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.INVALID_FIELD;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.REQUEST_ID_REUSED;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.commit;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.reliedOn;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.v1.Verdict.VERDICT_CONFLICT;
import static dev.holdfast.v1.Verdict.VERDICT_LOCKED;
import static dev.holdfast.v1.Verdict.VERDICT_MERGED;
import static dev.holdfast.v1.Verdict.VERDICT_REJECTED;
import static dev.holdfast.v1.Verdict.VERDICT_REPLAYED;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static dev.holdfast.v1.Verdict.VERDICT_UNCHANGED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.holdfast.v1.CommitFailure;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.Read;
import dev.holdfast.v1.Write;
import dev.holdfast.v1.WriteResult;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommitTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();
  private final Customer grace = alice.newCustomer();

  private static CommitFailure.Failure.Builder failed(int index, ExpectedError reason) {
    return CommitFailure.Failure.newBuilder().setIndex(index).setReason(reason.name());
  }

  @Test
  void aCommitSavesEveryWriteUnderOneCommitId() {
    List<WriteResult> results =
        bob.send(commit(raise(ada), delete(grace).setComment("left")).setComment("review"));

    assertThat(results)
        .extracting(WriteResult::getName, WriteResult::getVersion, WriteResult::getVerdict)
        .containsExactly(
            tuple(ada.getName(), 2L, VERDICT_SAVED), tuple(grace.getName(), 2L, VERDICT_SAVED));
    Decision first = alice.decisions(ada.getName()).get(0);
    Decision second = alice.decisions(grace.getName()).get(0);
    assertThat(first.getCommitId()).isNotEmpty().isEqualTo(second.getCommitId());
    assertThat(List.of(first.getComment(), second.getComment())).containsExactly("review", "left");
  }

  @Test
  void aRefusedCommitWritesNothingAndListsEachFailure() {
    Customer stale = alice.newCustomer();
    alice.send(raise(stale));
    alice.send(reserve(grace));
    var newcomer = createNew(customer());

    Refused refusal =
        refused(
            RECORD_RESERVED,
            () -> bob.send(commit(raise(ada), raise(grace), newcomer, raise(stale))));

    assertThat(refusal.detail(CommitFailure.class).getFailuresList())
        .containsExactly(failed(1, RECORD_RESERVED).build(), failed(3, VERSION_CONFLICT).build());
    assertThat(bob.reread(ada)).isEqualTo(ada);
    assertThat(bob.get(List.of("customers/" + newcomer.getCustomerId())).getRecordsList())
        .isEmpty();
  }

  @Test
  void nothingIsWrittenIfARecordReliedOnHasMovedOn() {
    alice.send(raise(grace));

    Refused refusal =
        refused(VERSION_CONFLICT, () -> bob.send(commit(raise(ada)).addReads(reliedOn(grace))));

    assertThat(refusal.conflict().getName()).isEqualTo(grace.getName());
    assertThat(refusal.detail(CommitFailure.class).getFailuresList())
        .containsExactly(failed(0, VERSION_CONFLICT).setRead(true).build());
    assertThat(bob.reread(ada)).isEqualTo(ada);
  }

  @Test
  void aCommitMayRelyOnARecordBeingMissing() {
    var newcomer = createNew(customer());
    var missing =
        Read.newBuilder().setName("customers/" + newcomer.getCustomerId()).setMissing(true);

    bob.send(commit(raise(ada)).addReads(missing));
    alice.send(newcomer);

    refused(VERSION_CONFLICT, () -> bob.send(commit(raise(grace)).addReads(missing)));
  }

  @Test
  void requestIdAndValidateOnlyBelongToTheCommitAndNotToItsWrites() {
    var request =
        commit(raise(ada).setRequestId("r"), raise(grace).setValidateOnly(true))
            .addWrites(Write.getDefaultInstance())
            .addReads(Read.newBuilder().setName(ada.getName()));

    invalid(
        () -> bob.send(request),
        "writes[0].update_customer.request_id",
        "writes[1].update_customer.validate_only",
        "writes[2]",
        "reads[0].version");
    invalid(() -> bob.send(commit()), "writes");
  }

  @Test
  void eachWriteOfABatchStandsOrFallsAlone() {
    Customer reserved = alice.newCustomer();
    alice.send(reserve(reserved));
    Customer raised = alice.send(raise(grace));

    List<WriteResult> results =
        bob.send(
            batch(
                    raise(ada),
                    raise(grace),
                    raise(reserved),
                    createNew(customer().setEmail("nowhere")),
                    update(edit(grace).setEmail("")).setMerge(true),
                    update(edit(raised)).setMerge(true))
                .addWrites(Write.getDefaultInstance())
                .setComment("import"));

    assertThat(results)
        .map(WriteResult::getVerdict)
        .containsExactly(
            VERDICT_SAVED,
            VERDICT_CONFLICT,
            VERDICT_LOCKED,
            VERDICT_REJECTED,
            VERDICT_MERGED,
            VERDICT_UNCHANGED,
            VERDICT_REJECTED);
    assertThat(results.get(0).hasStatus()).isFalse();
    assertThat(
            new Refused(results.get(1).getStatus())
                .because(VERSION_CONFLICT)
                .conflict()
                .getFieldsList())
        .isNotEmpty();
    new Refused(results.get(2).getStatus()).because(RECORD_RESERVED);
    new Refused(results.get(3).getStatus()).because(INVALID_FIELD);
    assertThat(results.get(4).getClearedFieldCount()).isEqualTo(1);
    assertThat(alice.decisions(ada.getName()).get(0).getComment()).isEqualTo("import");
  }

  @Test
  void eachWriteOfABatchHasItsOwnRequestId() {
    var first = raise(ada).setRequestId(newId());
    bob.send(batch(first));

    List<WriteResult> results =
        bob.send(
            batch(
                first,
                raise(grace).setRequestId(first.getRequestId()),
                raise(grace).setRequestId(newId())));

    assertThat(results)
        .map(WriteResult::getVerdict)
        .containsExactly(VERDICT_REPLAYED, VERDICT_REJECTED, VERDICT_SAVED);
    new Refused(results.get(1).getStatus()).because(REQUEST_ID_REUSED);
  }
}
