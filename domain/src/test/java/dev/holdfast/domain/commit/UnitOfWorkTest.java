package dev.holdfast.domain.commit;

import static dev.holdfast.domain.commit.Office.ADA;
import static dev.holdfast.domain.commit.Office.at;
import static dev.holdfast.domain.commit.Office.limit;
import static dev.holdfast.domain.commit.Office.origin;
import static dev.holdfast.domain.commit.Office.update;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
