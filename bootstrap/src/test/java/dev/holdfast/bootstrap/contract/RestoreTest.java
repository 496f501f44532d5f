package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_NOT_FOUND;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.restore;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Record;
import org.junit.jupiter.api.Test;

class RestoreTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();

  @Test
  void aRevisionThatIsMissingIsNotFoundAndNoneAtAllIsInvalid() {
    refused(RECORD_NOT_FOUND, () -> sue.send(restore(ada.getName(), 1, 2)));
    invalid(() -> sue.send(restore(ada.getName(), 1, 0)), "to_version");
  }

  @Test
  void aRestoreIsDryRunKeepsAReservationAndIsRetriedLikeAnySave() {
    alice.send(raise(ada));
    var request =
        restore(ada.getName(), 2, 1)
            .setReservationToken(sue.send(reserve(ada)).getToken())
            .setKeepReservation(true)
            .setRequestId(newId());

    sue.send(request.setValidateOnly(true));
    assertThat(bob.reread(ada).getVersion()).isEqualTo(2);
    Record restored = sue.send(request.setValidateOnly(false));

    assertThat(restored.getCustomer().getReservation().getHolder()).isEqualTo("sue");
    assertThat(sue.send(request)).isEqualTo(restored);
  }
}
