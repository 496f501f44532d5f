package dev.holdfast.benchmarks.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class LoadGeneratorTest {
  @Test
  void anOpenLoopChargesAStallToEveryOperationThatFellDueInIt() {
    var first = new AtomicBoolean(true);
    Operation stallsOnce = caller -> answerIn(first.getAndSet(false) ? 300 : 0);

    var run = LoadGenerator.openLoop(stallsOnce, 1, 1_000, Duration.ofMillis(100));

    assertThat(run.latencies().getTotalCount()).isEqualTo(100);
    assertThat(run.latencies().getMinValue()).isGreaterThan(Duration.ofMillis(199).toNanos());
  }

  @Test
  void eachStepRunsOnce() {
    var steps = new ArrayList<Integer>();

    LoadGenerator.forEach(
        5,
        2,
        step -> {
          steps.add(step);
          return answerIn(1);
        });

    assertThat(steps).containsExactly(0, 1, 2, 3, 4);
  }

  @Test
  void oneFailedOperationFailsTheRun() {
    Operation refused = caller -> CompletableFuture.failedFuture(new IllegalStateException("No."));

    assertThatThrownBy(() -> LoadGenerator.closedLoop(refused, 4, Duration.ofSeconds(10)))
        .hasRootCauseMessage("No.");
  }

  private static CompletableFuture<?> answerIn(int millis) {
    var answer = new CompletableFuture<Boolean>();
    var unused = LoadGenerator.THREAD.schedule(() -> answer.complete(true), millis, MILLISECONDS);
    return answer;
  }
}
