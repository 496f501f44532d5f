package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_NOT_FOUND;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.commit;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Customer;
import dev.holdfast.v1.WriteResult;
import org.junit.jupiter.api.Test;

class ValidateOnlyTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();

  @Test
  void aDryRunShowsTheResultAndLeavesNoTrace() {
    var newcomer = createNew(customer()).setValidateOnly(true);

    assertThat(alice.send(raise(ada).setValidateOnly(true)).getCreditLimit()).isEqualTo(usd(1001));
    assertThat(alice.send(delete(ada).setValidateOnly(true)).hasDeleteTime()).isTrue();
    assertThat(alice.send(commit(raise(ada)).setValidateOnly(true)))
        .map(WriteResult::getVerdict)
        .containsExactly(VERDICT_SAVED);
    assertThat(alice.send(batch(raise(ada)).setValidateOnly(true)))
        .map(WriteResult::getVerdict)
        .containsExactly(VERDICT_SAVED);
    assertThat(alice.send(batch(raise(ada).setValidateOnly(true))))
        .map(WriteResult::getVerdict)
        .containsExactly(VERDICT_SAVED);
    Customer imagined = alice.send(newcomer);

    assertThat(bob.reread(ada)).isEqualTo(ada);
    assertThat(bob.decisions(ada.getName())).hasSize(1);
    assertThat(bob.decisions(imagined.getName())).isEmpty();
    refused(RECORD_NOT_FOUND, () -> bob.reread(imagined));
  }
}
