package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Refused.failure;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.breakOff;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.renew;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.seconds;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.protobuf.Any;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ReserveResponse;
import java.util.Base64;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Corners in which a verdict, or the advice that comes with it, is easily wrong. */
class RightVerdictTest extends EndToEndFixture {

  @Test
  void aRenewalDuringABreaksGraceIsToldToSave() {
    Customer customer = alice.newCustomer();
    ReserveResponse grant = alice.send(reserve(customer));
    sue.send(breakOff(grant).setGrace(seconds(200)));

    assertThat(refused(ExpectedError.RESERVATION_LOST, () -> alice.send(renew(grant))).sentence())
        .contains("can still save until")
        .doesNotContain("Reserve the record again");
    assertThat(alice.send(raise(customer).setReservationToken(grant.getToken())).getVersion())
        .isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"İpek, ipek", "ipek, İPEK", "Işık, ışık", "I\u0307pek, Ipek"})
  void aPrefixFindsANameWhicheverIItHas(String name, String prefix) {
    String id = newId();
    Customer customer = alice.send(createNew(customer().setDisplayName(name + id)));

    assertThat(
            alice
                .send(ListCustomersRequest.newBuilder().setDisplayNamePrefix(prefix + id))
                .getCustomersList())
        .containsExactly(customer);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ada\u200B@example.com", "ada@-example.com", "ada@example.com/"})
  void aNewAddressThatCannotWorkIsAnInvalidField(String address) {
    Customer stale = alice.newCustomer();
    alice.send(raise(stale));

    invalid(() -> alice.send(createNew(customer().setEmail(address))), "customer.email");
    invalid(
        () -> alice.send(update(edit(stale).setEmail(address)).setMerge(true)), "customer.email");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "x",
        "1 2",
        "1 2 never",
        "1 99999999999 3",
        "1 2 +999999-01-01T00:00:00Z",
        "1 2 \0"
      })
  void aWellFormedPageTokenWithImpossibleContentIsAnInvalidField(String content) {
    for (var request :
        List.of(
            ListDecisionsRequest.newBuilder(),
            ListDecisionsRequest.newBuilder().setName("customers/a"))) {
      CRC32 checksum = new CRC32();
      checksum.update(Any.pack(request.build()).toByteArray());
      checksum.update(content.getBytes(UTF_8));
      byte[] token =
          Bytes.concat(Ints.toByteArray((int) checksum.getValue()), content.getBytes(UTF_8));

      invalid(
          () ->
              alice.send(
                  request.setPageToken(
                      Base64.getUrlEncoder().withoutPadding().encodeToString(token))),
          "page_token");
    }
  }

  @Test
  void aFullDiskIsNamedAndNothingIsInDoubt() {
    try (TwoInstances own = new TwoInstances()) {
      Customer customer = own.alice.newCustomer();
      own.sql(
          """
          CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
          CREATE TRIGGER no_room BEFORE INSERT ON journal EXECUTE FUNCTION no_room()
          """);

      Refused full = failure(() -> own.alice.send(raise(customer)));

      assertThat(full.reason()).isEqualTo("DATABASE_FULL");
      assertThat(own.alice.reread(customer)).isEqualTo(customer);
    }
  }
}
