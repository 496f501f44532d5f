package dev.holdfast.domain.write;

import static dev.holdfast.domain.decision.Office.ADA;
import static dev.holdfast.domain.decision.Office.at;
import static dev.holdfast.domain.decision.Office.limit;
import static dev.holdfast.domain.decision.Office.origin;
import static dev.holdfast.domain.decision.Office.update;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.domain.decision.Office;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnitOfWorkTest {
  @Test
  void aChangeToAReservationSharesItsUnitWithNothing() {
    Write reserve = new Write(ADA, new Office().wish(false, false));
    Write save = update(limit(1), at(1));

    for (List<Write> mixed :
        List.of(List.of(reserve, save), List.of(save, reserve), List.<Write>of())) {
      assertThatThrownBy(() -> new UnitOfWork(origin("ada"), mixed, false))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }
}
