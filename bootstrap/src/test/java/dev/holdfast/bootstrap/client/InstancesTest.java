package dev.holdfast.bootstrap.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.holdfast.adapters.postgres.TestDatabase;
import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.HoldfastException;
import dev.holdfast.client.Reason;
import dev.holdfast.v1.ListReservationsRequest;
import dev.holdfast.v1.ReservationServiceGrpc;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Grpc;
import io.grpc.stub.ClientCalls;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The client and the instances behind one name. */
@Timeout(90)
class InstancesTest {
  private static final ListReservationsRequest ANY = ListReservationsRequest.getDefaultInstance();

  private final TestServer first = TestServer.start();
  private final ServiceName name = new ServiceName(first);
  private final HoldfastClient client =
      HoldfastClient.builder(name.target())
          .plaintext()
          .token(first.token("alice"))
          .attempts(1)
          .build();

  @AfterEach
  void close() {
    client.close();
    name.close();
    first.close();
  }

  private static ConditionFactory soon() {
    return await().atMost(Duration.ofMinutes(1)).ignoreExceptions();
  }

  /** Who answers the next few calls. None of them may fail. */
  private Set<SocketAddress> answering() throws Exception {
    Set<SocketAddress> instances = new HashSet<>();
    for (int i = 0; i < 4; i++) {
      ClientCall<ListReservationsRequest, ?> call =
          client
              .channel()
              .newCall(ReservationServiceGrpc.getListReservationsMethod(), CallOptions.DEFAULT);
      ClientCalls.futureUnaryCall(call, ANY).get();
      instances.add(call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR));
    }
    return instances;
  }

  @Test
  void callsSpreadToAnInstanceThatJoinsAndLeaveOneThatLosesItsDatabase() throws Exception {
    assertThat(answering()).containsExactly(ServiceName.address(first));
    try (TestDatabase own = TestDatabase.create();
        TestServer second = first.another("--database-url=" + own.url())) {
      name.add(second);
      soon().until(() -> answering().size() == 2);

      own.goAway();
      soon().until(() -> answering().equals(Set.of(ServiceName.address(first))));

      own.comeBack();
      soon().until(() -> answering().size() == 2);
    }
  }

  @Test
  void whenNoInstanceIsHealthyTheCallerStillHearsWhy() throws Exception {
    answering();
    first.database().goAway();
    soon().until(() -> !ServiceName.isServing(client.channel()));

    soon()
        .until(
            () ->
                catchThrowableOfType(
                            HoldfastException.class,
                            () -> client.reservations().listReservations(ANY))
                        .reason()
                    == Reason.DATABASE_UNAVAILABLE);
  }

  /** With gRPC's own pauses, this many tries would take five minutes. */
  @Test
  void throughAnOutageItKeepsTryingToConnect() throws IOException {
    first.stop();
    try (ServerSocket broken = new ServerSocket()) {
      broken.bind(ServiceName.address(first));
      broken.setSoTimeout(60_000);
      var hurried = client.reservations().withDeadlineAfter(Duration.ofMillis(500));
      assertThatThrownBy(() -> hurried.listReservations(ANY)).isInstanceOf(HoldfastException.class);
      for (int tries = 0; tries < 22; tries++) {
        broken.accept().close();
      }
    }

    first.restart();

    soon().until(() -> answering().size() == 1);
  }
}
