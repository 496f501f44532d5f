package dev.holdfast.application.access;

import static dev.holdfast.application.Outcomes.answerOf;
import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.edit;
import static dev.holdfast.application.Writes.reliedOn;
import static dev.holdfast.application.Writes.update;
import static dev.holdfast.domain.journal.RefusalReason.RESERVATION_LOST;
import static dev.holdfast.domain.journal.RefusalReason.RULE_VIOLATED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.application.TestCall;
import dev.holdfast.application.TestOperator.Granted;
import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.application.port.WatchFilter;
import dev.holdfast.domain.decision.Refusal;
import dev.holdfast.domain.decision.RefusalDetail;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import java.util.Collections;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

/** Each limit admits its last value, and names itself when it refuses the next. */
class LimitTest extends UseCaseFixture {
  private static void assertLimit(int most, String field, IntConsumer call) {
    assertThatThrownBy(() -> call.accept(most + 1))
        .hasMessageContaining(String.valueOf(most))
        .isInstanceOfSatisfying(
            InvalidRequestException.class, invalid -> assertThat(invalid.field()).isEqualTo(field));
    call.accept(most);
  }

  private static Write[] times(int count, Write write) {
    return Collections.nCopies(count, write).toArray(Write[]::new);
  }

  @Test
  void callsOnManyRecordsAreBounded() {
    assertLimit(
        200,
        "names",
        n ->
            answerOf(
                useCases.records.getAll(
                    new TestCall().toRead(), Collections.nCopies(n, ada.name()))));
    assertLimit(500, "writes", n -> alice.commit(times(n, update(ada))));
    assertLimit(500, "reads", n -> alice.commit(times(n, reliedOn(ada))));
    assertLimit(1000, "writes", n -> alice.saveEach(times(n, update(ada))));
    assertLimit(1000, "names", n -> WatchFilter.of(Collections.nCopies(n, ada.name()), ""));
  }

  @Test
  void attributesCannotCreepPastTheirLimitOneSaveAtATime() {
    for (int keys = 0; keys < 100; keys++) {
      alice.save(edit("ada", keys + 1, false));
    }

    Refusal refusal = refused(RULE_VIOLATED, () -> alice.save(edit("ada", 101, false)));

    assertThat(((RefusalDetail.RuleBroken) refusal.detail()).violation().description())
        .contains("100");
  }

  @Test
  void renewalsEndAfterEightHoursInAll() {
    Granted grant = alice.reserve(ada);

    clock.advance(Duration.ofMinutes(7 * 60 + 30));
    Reservation last = alice.renew(grant, Duration.ofHours(1));
    clock.advance(Duration.ofMinutes(30));

    assertThat(Duration.between(last.createTime(), last.expireTime())).hasHours(8);
    refused(RESERVATION_LOST, () -> alice.renew(grant));
  }
}
