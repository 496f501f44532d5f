package dev.holdfast.application.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.holdfast.application.RecordingObserver;
import dev.holdfast.application.TestCall;
import dev.holdfast.application.access.Call;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class QueryRunnerTest {
  private final QueryRunner queries = new QueryRunner(new RecordingObserver());
  private final Call ann = new TestCall("ann");
  private final Call bob = new TestCall("bob");
  private final AtomicInteger started = new AtomicInteger();
  private final Semaphore finishes = new Semaphore(0);

  @AfterEach
  void stop() {
    queries.close();
    finishes.release(10_000);
  }

  private String slow() {
    started.incrementAndGet();
    finishes.acquireUninterruptibly();
    return "slow";
  }

  private List<CompletableFuture<String>> runSlow(Call call, int count) {
    return Stream.generate(() -> queries.run(call, this::slow)).limit(count).toList();
  }

  @Test
  void oneCallerHasNeitherEveryThreadNorTheWholeQueue() throws Exception {
    runSlow(ann, 3);
    await().until(() -> started.get() == 3);
    var waiting = runSlow(ann, 1_000);

    assertThatThrownBy(queries.run(ann, this::slow)::get).hasRootCauseMessage("OVERLOADED");
    assertThat(queries.run(bob, () -> "quick").get()).isEqualTo("quick");
    assertThat(started).hasValue(3);

    finishes.release(1_003);
    assertThat(waiting).extracting(CompletableFuture::join).containsOnly("slow");
  }

  @Test
  void callersTakeTurns() throws Exception {
    runSlow(ann, 100);
    await().until(() -> started.get() == 3);
    runSlow(bob, 100);
    await().until(() -> started.get() == 4);
    var third = queries.run(new TestCall("cy"), () -> "quick");

    finishes.release(3);

    assertThat(third.get()).isEqualTo("quick");
  }

  @Test
  void scansShareOneThreadAndHoldUpNoOtherQuery() throws Exception {
    var scans =
        IntStream.range(0, 50)
            .mapToObj(i -> queries.scan(i % 2 == 0 ? ann : bob, this::slow))
            .toList();
    await().until(() -> started.get() == 1);

    assertThat(queries.run(ann, () -> "quick").get()).isEqualTo("quick");
    assertThat(started).hasValue(1);

    finishes.release(50);
    assertThat(scans).extracting(CompletableFuture::join).containsOnly("slow");
  }
}
