package dev.holdfast.bootstrap.client;

import static dev.holdfast.bootstrap.client.Samples.customer;
import static dev.holdfast.bootstrap.client.Samples.limit;
import static dev.holdfast.bootstrap.client.Samples.newCustomer;
import static dev.holdfast.bootstrap.client.Samples.raise;
import static dev.holdfast.bootstrap.client.Samples.unusedName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.holdfast.client.ConflictException;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.Work;
import dev.holdfast.v1.Conflict;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class IsolationTest extends ClientStories {
  private final String first = newCustomer(bob, 50);
  private final String second = newCustomer(bob, 50);
  private final AtomicInteger runs = new AtomicInteger();

  /** Lets Bob commit in the middle of Alice's first run. */
  private void meanwhile(Consumer<Work> interference) {
    if (runs.incrementAndGet() == 1) {
      bob.run(interference);
    }
  }

  private long sumAcrossATransfer(Work work) {
    long before = limit(work.customer(first));
    meanwhile(
        transfer -> {
          raise(transfer, first, -30);
          raise(transfer, second, 30);
        });
    return before + limit(work.customer(second));
  }

  @Test
  void noUpdateIsLost() {
    alice.run(
        work -> {
          raise(work, first, 1);
          meanwhile(other -> raise(other, first, 10));
        });

    assertThat(limit(bob.customer(first))).isEqualTo(61);
    assertThat(runs).hasValue(2);
  }

  @Test
  void aFunctionThatOnlyReadsNeverReturnsASkewedSum() {
    assertThat(alice.call(this::sumAcrossATransfer)).isEqualTo(100);
  }

  @Test
  void anExceptionThatSkewCausedIsNotBelieved() {
    alice.run(
        work -> {
          if (sumAcrossATransfer(work) != 100) {
            throw new IllegalStateException("The books do not balance.");
          }
        });

    assertThat(runs).hasValue(2);
  }

  @Test
  void aSkewedSumIsNotSavedElsewhere() {
    String total = newCustomer(bob, 0);

    alice.run(work -> raise(work, total, sumAcrossATransfer(work)));

    assertThat(limit(bob.customer(total))).isEqualTo(100);
  }

  @Test
  void twoWritersCannotEachSpendTheSameHeadroom() {
    alice.run(
        work -> {
          raiseWithinJointLimit(work, first);
          meanwhile(other -> raiseWithinJointLimit(other, second));
        });

    assertThat(limit(bob.customer(first))).isEqualTo(50);
    assertThat(limit(bob.customer(second))).isEqualTo(90);
  }

  private void raiseWithinJointLimit(Work work, String name) {
    if (limit(work.customer(first)) + limit(work.customer(second)) + 40 <= 150) {
      raise(work, name, 40);
    }
  }

  @Test
  void aRecordSeenToBeMissingMustStayMissing() {
    String guarantor = unusedName();

    alice.run(
        work -> {
          raise(work, first, work.findCustomer(guarantor).isEmpty() ? -50 : 50);
          meanwhile(other -> other.create(customer(guarantor, 0)));
        });

    assertThat(limit(bob.customer(first))).isEqualTo(100);
  }

  @Test
  void theLoserOfARaceToCreateFindsTheRecordOnItsNextRun() {
    String name = unusedName();

    alice.run(
        work -> {
          if (work.findCustomer(name).isEmpty()) {
            work.create(customer(name, 0));
          }
          raise(work, name, 1);
          meanwhile(other -> other.create(customer(name, 10)));
        });

    assertThat(limit(bob.customer(name))).isEqualTo(11);
  }

  @Test
  void aRecordDeletedMeanwhileIsMissingOnTheNextRun() {
    boolean found =
        alice.call(
            work -> {
              boolean present =
                  work.findCustomer(first).map(ada -> ada.setEmail("ada@example.com")).isPresent();
              meanwhile(other -> other.delete(first));
              return present;
            });

    assertThat(found).isFalse();
  }

  @Test
  void runsAreBounded() {
    Consumer<Work> alwaysOvertaken =
        work -> {
          runs.incrementAndGet();
          raise(work, first, 1000);
          bob.run(other -> raise(other, first, 1));
        };

    try (HoldfastClient impatient = network.client(server, "alice").maxRuns(3).build()) {
      assertThatThrownBy(() -> impatient.run(alwaysOvertaken))
          .isInstanceOf(ConflictException.class);
    }

    assertThat(runs).hasValue(3);
    assertThat(limit(bob.customer(first))).isEqualTo(53);
  }

  @Test
  void aConflictWithWhatAPersonSawGoesBackToThatPerson() {
    bob.run(work -> raise(work, first, 10));
    Consumer<Work> fromHerScreen =
        work -> {
          runs.incrementAndGet();
          work.seen(first, 1);
          work.customer(first).setEmail("ada@example.com");
        };

    Conflict conflict =
        catchThrowableOfType(ConflictException.class, () -> alice.run(fromHerScreen)).conflict();

    assertThat(runs).hasValue(1);
    assertThat(conflict.getFields(0).getChangedBy()).isEqualTo("bob");
    assertThat(conflict.getMergeable()).isTrue();
  }

  @Test
  void aStaleScreenIsAConflictEvenIfNothingIsChanged() {
    bob.run(work -> raise(work, first, 10));

    assertThatThrownBy(() -> alice.run(work -> work.seen(first, 1)))
        .isInstanceOf(ConflictException.class);
  }
}
