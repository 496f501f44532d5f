package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.TOKEN_INVALID;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.access.Scope;
import dev.holdfast.bootstrap.embeddeddb.DataFolder;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.WatchRequest;
import java.io.IOException;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Calls that last do not outlast their token. */
class TokenEndTest extends EndToEndFixture {
  private static HoldfastClient briefly(TwoInstances instances) throws IOException {
    String token =
        new DataFolder(instances.one.dataDir())
            .signingKey()
            .sign(new Operator("tess"), List.of(Scope.WRITE), Duration.ofSeconds(3));
    return HoldfastClient.builder(instances.one.address()).token(token).build();
  }

  @Test
  void aWatchEnds() throws IOException {
    try (HoldfastClient tess = briefly(instances)) {
      var history = new OperatorStubs(tess).history();

      refused(
          TOKEN_INVALID,
          () -> history.watch(WatchRequest.getDefaultInstance()).forEachRemaining(message -> {}));
    }
  }

  @Test
  void aWaitEndsAndHasLeftTheQueue() throws IOException {
    Customer ada = alice.newCustomer();
    alice.send(reserve(ada));

    try (HoldfastClient tess = briefly(instances)) {
      refused(TOKEN_INVALID, () -> new OperatorStubs(tess).send(reserve(ada).setWait(seconds(50))));
    }

    assertThat(alice.reread(ada).getReservation().getWaitersList()).isEmpty();
  }

  @Test
  void aVerifyEndsEvenInTheMiddleOfAPage() throws Exception {
    try (TwoInstances own = new TwoInstances();
        Connection unused = own.leaveOpen("LOCK TABLE journal");
        HoldfastClient tess = briefly(own)) {
      refused(TOKEN_INVALID, new OperatorStubs(tess)::verify);
    }
  }
}
