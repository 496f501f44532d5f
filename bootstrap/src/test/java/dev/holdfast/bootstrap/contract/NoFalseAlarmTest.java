package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.Crowd.meanwhile;
import static dev.holdfast.bootstrap.contract.Crowd.outcome;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.VerifyResponse;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class NoFalseAlarmTest extends EndToEndFixture {
  @Test
  void verifyFindsNothingWhileOthersWrite() {
    alice.send(batch().addAllWrites(writes(1000, n -> createNew(customer()))));
    AtomicBoolean verifying = new AtomicBoolean(true);
    Future<List<Integer>> rounds =
        meanwhile(() -> atOnce(2, writer -> keepWriting(writer == 0 ? alice : bob, verifying)));

    try {
      for (int run = 0; run < 3; run++) {
        List<VerifyResponse> reports = bob.verify();

        assertThat(reports).flatMap(VerifyResponse::getFindingsList).isEmpty();
        assertThat(reports)
            .map(report -> report.getProgress().getDone())
            .containsOnlyOnce(true)
            .endsWith(true);
        assertThat(reports).map(report -> report.getProgress().getDecisionsChecked()).isSorted();
        assertThat(Iterables.getLast(reports).getProgress())
            .matches(end -> end.getRecordsChecked() >= 1000 && end.getDecisionsChecked() >= 1000);
      }
    } finally {
      verifying.set(false);
    }
    assertThat(outcome(rounds)).allMatch(count -> count > 0);
  }

  private static int keepWriting(OperatorStubs stubs, AtomicBoolean wanted) {
    int rounds = 0;
    for (; wanted.get(); rounds++) {
      Customer ada = stubs.newCustomer();
      stubs.send(raise(ada).setReservationToken(stubs.send(reserve(ada)).getToken()));
      refused(VERSION_CONFLICT, () -> stubs.send(raise(ada)));
      stubs.send(delete(stubs.send(update(edit(ada).setEmail("")).setMerge(true))));
    }
    return rounds;
  }
}
