package dev.holdfast.application;

import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Outcomes.verdict;
import static dev.holdfast.application.Writes.newOrder;
import static dev.holdfast.application.Writes.update;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_RESERVED;
import static dev.holdfast.domain.journal.RefusalReason.VERSION_CONFLICT;
import static dev.holdfast.domain.journal.Verdict.CONFLICT;
import static dev.holdfast.domain.journal.Verdict.SAVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.holdfast.application.optimistic.Edits;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.decision.Refusal;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What Holdfast is for. */
class StoriesTest extends UseCaseFixture {
  @Test
  void twoOperatorsEditOneCustomerOptimistically() {
    Revision onBobsScreen = bob.reread(ada);
    Revision raised = alice.save(update(ada, "credit_limit", "5000.00 USD"));

    Refusal conflict =
        refused(VERSION_CONFLICT, () -> bob.save(update(onBobsScreen, "email", "ada@example.org")));

    Revision current = conflict.current().revision();
    assertThat(current).isEqualTo(raised);
    Customer both = Customer.of(bob.save(update(current, "email", "ada@example.org")).fields());
    assertThat(both.creditLimit()).hasToString("5000.00 USD");
    assertThat(both.email().value()).isEqualTo("ada@example.org");
  }

  @Test
  void twoOperatorsEditOneCustomerPessimistically() {
    Write correction = update(ada, "email", "ada@example.org");
    alice.reserve(ada);

    Refusal locked = refused(RECORD_RESERVED, () -> bob.save(correction));

    Reservation held = locked.current().reservationView().reservation();
    assertThat(held.holder().name()).isEqualTo("alice");
    assertThat(held.expireTime()).isEqualTo(clock.now().plus(Duration.ofMinutes(5)));
    assertThat(sue.reservationOf(ada)).isEqualTo(held);

    // Alice has gone home.
    clock.advance(Duration.ofMinutes(5));
    assertThat(bob.save(correction).version()).isEqualTo(Version.of(2));
  }

  @Test
  void ofTwoAgentsWhoReadOneOrderExactlyOneReachesTheNextVersion() {
    Revision order = orderAtVersionSeven();
    Edits setTotal = new Edits(List.of(update(order, "total", "597.00 USD")), List.of(), "", false);

    var first = useCases.optimistic.save(new TestCall("first agent").toWrite(), setTotal);
    var second = useCases.optimistic.save(new TestCall("second agent").toWrite(), setTotal);

    assertThat(List.of(verdict(first), verdict(second))).containsExactlyInAnyOrder(SAVED, CONFLICT);
    assertThat(sue.reread(order).version()).isEqualTo(Version.of(8));
    // Each verdict leaves its evidence: the version that the agent saw, and the one that it met.
    assertThat(sue.decisions(order.name()))
        .extracting(
            Decision::verdict,
            decision -> decision.evidence().expected().number(),
            decision -> decision.evidence().actual().number())
        .startsWith(tuple(CONFLICT, 7L, 8L), tuple(SAVED, 7L, 7L));
  }

  private Revision orderAtVersionSeven() {
    Revision order = alice.save(newOrder(42, ada.name()));
    for (int version = 2; version <= 7; version++) {
      order = alice.save(update(order, "total", version + ".00 USD"));
    }
    return order;
  }
}
