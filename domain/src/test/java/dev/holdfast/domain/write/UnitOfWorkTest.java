package dev.holdfast.domain.write;

import static dev.holdfast.domain.decision.PolicyFixture.ADA;
import static dev.holdfast.domain.decision.PolicyFixture.at;
import static dev.holdfast.domain.decision.PolicyFixture.limit;
import static dev.holdfast.domain.decision.PolicyFixture.origin;
import static dev.holdfast.domain.decision.PolicyFixture.update;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.domain.decision.PolicyFixture;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnitOfWorkTest {
  @Test
  void aChangeToAReservationSharesItsUnitWithNothing() {
    Write reserve = new Write(ADA, new PolicyFixture().wish(false, false));
    Write save = update(limit(1), at(1));

    for (List<Write> mixed :
        List.of(List.of(reserve, save), List.of(save, reserve), List.<Write>of())) {
      assertThatThrownBy(() -> new UnitOfWork(origin("ada"), mixed, false))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }
}
