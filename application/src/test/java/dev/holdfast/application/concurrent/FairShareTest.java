package dev.holdfast.application.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairShareTest {
  private final FairShare share = new FairShare(500);

  private static long takeAll(FairShare share, String holder) {
    return Stream.generate(() -> share.portionFor(holder).tryTake(1))
        .takeWhile(took -> took)
        .count();
  }

  @Test
  void eachGreedyHolderLeavesRoomForTheNextUntilAllIsTaken() {
    assertThat(Stream.of("a", "b", "c", "d", "e", "f").map(holder -> takeAll(share, holder)))
        .containsExactly(500L, 100L, 20L, 4L, 1L, 0L);
  }

  @Test
  void aHolderWithNothingMayTakeAllThatIsLeft() {
    takeAll(share, "a");

    assertThat(share.portionFor("b").tryTake(126)).isFalse();
    assertThat(share.portionFor("b").tryTake(125)).isTrue();
  }

  @Test
  void aPortionIsGivenBackOnce() {
    FairShare.Portion portion = share.portionFor("a");
    portion.tryTake(200);
    portion.tryTake(100);

    portion.giveBack();
    portion.giveBack();

    assertThat(takeAll(share, "a")).isEqualTo(500);
  }

  @Test
  void anAssuredAmountIsThereHoweverManyCameBefore() {
    FairShare assuring = new FairShare(16, 2);

    assertThat(Stream.of("a", "b", "c", "d").map(holder -> takeAll(assuring, holder)))
        .containsExactly(16L, 3L, 2L, 2L);
  }
}
