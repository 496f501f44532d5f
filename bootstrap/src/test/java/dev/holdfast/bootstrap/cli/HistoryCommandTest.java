package dev.holdfast.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.bootstrap.Run;
import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.client.Amounts;
import dev.holdfast.client.ConflictException;
import dev.holdfast.client.Hold;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.NotFoundException;
import dev.holdfast.client.ReservedException;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.PaymentStatus;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HistoryCommandTest {
  @AutoClose private static final TestServer server = TestServer.start();

  private final HoldfastClient alice = server.client("alice");
  private final HoldfastClient bob = server.client("bob");

  private Customer create(String name) {
    alice.run(
        work -> work.create(Customer.newBuilder().setName(name).setDisplayName("Ada").build()));
    return alice.customer(name);
  }

  private static String history(String name) {
    Run run = server.run("history", name);
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run.out().replaceAll("\\d{4}-\\S+Z", "TIME").replaceAll("(?m)^ +", "  ");
  }

  @Test
  void itTellsWhoChangedWhatAndWhoWasRefused() {
    Customer opened = create("customers/story");
    try (Hold hold = alice.reserve(opened.getName(), "review")) {
      assertThatThrownBy(() -> bob.save(opened)).isInstanceOf(ReservedException.class);
      hold.run(
          work -> {
            work.customer(opened.getName()).setCreditLimit(Amounts.of("5", "EUR"));
            work.comment("approved");
          });
    }
    assertThatThrownBy(() -> bob.save(opened)).isInstanceOf(ConflictException.class);
    bob.merge(opened.toBuilder().setDisplayName("Ada L.").putAttributes("a.b", "1").build());
    bob.run(work -> work.delete(opened.getName()));

    assertThat(history(opened.getName()))
        .isEqualTo(
            """
            TIME  bob deleted it in version 4  [Commit]
            TIME  bob saw version 1 and merged into version 3  [UpdateCustomer]
              attributes.a.b: (none) -> "1"
              display_name: "Ada" -> "Ada L."
            TIME  bob was refused (update): saw version 1, but it was at 2  [UpdateCustomer]
            TIME  alice released it  [Release]
            TIME  alice saved version 2  [Commit]
              because "approved"
              credit_limit: (none) -> 5.00 EUR
            TIME  bob was refused (update): alice held it until TIME  [UpdateCustomer]
            TIME  alice reserved it until TIME for "review"  [Reserve]
            TIME  alice created version 1  [Commit]
              display_name: "Ada"
            """);
  }

  @Test
  void anOrdersStatusIsToldInPlainWords() {
    String buyer = create("customers/buyer").getName();
    alice.run(
        work -> work.create(Order.newBuilder().setName("orders/1").setCustomer(buyer).build()));
    alice.run(
        work -> work.order("orders/1").setPaymentStatus(PaymentStatus.PAYMENT_STATUS_CANCELLED));

    assertThat(history("orders/1")).contains("payment_status: pending -> cancelled");
  }

  @Test
  void usersTextCannotForgeALineOrMoveTheCursor() {
    String name = create("customers/text").getName();
    alice.run(
        work -> {
          work.customer(name).putAttributes("memo", "\033[2J");
          work.comment("one\ntwo");
        });

    assertThat(history(name)).contains("\"one\\ntwo\"", "\"\\u001b[2J\"").doesNotContain("\033");
  }

  @Test
  void aHistoryOfSeveralPagesPairsEachVersionWithTheOneBefore() {
    Customer customer = create("customers/long");
    for (int version = 2; version <= 120; version++) {
      customer = alice.save(customer.toBuilder().setDisplayName("v" + version).build());
    }

    String history = history(customer.getName());

    for (int version = 3; version <= 120; version++) {
      assertThat(history)
          .contains("display_name: \"v%s\" -> \"v%s\"".formatted(version - 1, version));
    }
  }

  @Test
  void anUnknownRecordIsAFailureAndNoNameAMisuse() {
    Run unknown = server.run("history", "customers/nobody");

    assertThat(unknown.exitCode()).isEqualTo(1);
    assertThat(unknown.err()).contains("customers/nobody has no history");
    assertThat(server.run("history", "").exitCode()).isEqualTo(2);
  }

  @Test
  void aRefusalIsToldThoughTheRecordNeverExisted() {
    Customer ghost =
        Customer.newBuilder()
            .setName("customers/ghost")
            .setVersion(1)
            .setDisplayName("Ada")
            .build();
    assertThatThrownBy(() -> bob.save(ghost)).isInstanceOf(NotFoundException.class);

    assertThat(history(ghost.getName())).contains("bob was refused (update): record not found");
  }
}
