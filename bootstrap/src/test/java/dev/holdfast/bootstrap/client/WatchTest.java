package dev.holdfast.bootstrap.client;

import static dev.holdfast.bootstrap.client.Samples.customer;
import static dev.holdfast.bootstrap.client.Samples.newCustomer;
import static dev.holdfast.bootstrap.client.Samples.raise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.client.CursorExpiredException;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.Records;
import dev.holdfast.client.Watch;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WatchTest extends ClientStories {
  private final String name = newCustomer(bob, 0);
  private final WatchRequest request = WatchRequest.newBuilder().addNames(name).build();

  private static List<Long> versionsUpTo(long last, Watch watch) {
    List<Long> versions = new ArrayList<>();
    for (WatchResponse response : watch) {
      response.getEventsList().forEach(event -> versions.add(Records.version(event.getRecord())));
      if (versions.contains(last)) {
        break;
      }
    }
    return versions;
  }

  @Test
  void aWatchResumesAcrossARestartWithoutAGapOrARepeat() {
    HoldfastClient elsewhere = server.another().client("bob");
    try (Watch watch = alice.watch(request.toBuilder().setFromStart(true).build())) {
      elsewhere.run(work -> raise(work, name, 1));
      assertThat(versionsUpTo(2, watch)).containsExactly(1L, 2L);

      server.stop();
      elsewhere.run(work -> raise(work, name, 1));
      CompletableFuture<List<Long>> seen =
          CompletableFuture.supplyAsync(() -> versionsUpTo(4, watch));
      server.restart();
      elsewhere.run(work -> raise(work, name, 1));

      assertThat(seen.join()).containsExactly(3L, 4L);
    }
  }

  @Test
  void aLargeCommitComesWholeAndOnceThoughTheConnectionBreaksInItsMiddle() {
    List<String> names = IntStream.range(0, 240).mapToObj(i -> "customers/large-" + i).toList();
    Customer.Builder large = customer("", 0).toBuilder().putAttributes("essay", "x".repeat(16_000));
    bob.run(work -> names.forEach(each -> work.create(large.setName(each).build())));
    AtomicInteger parts = new AtomicInteger();
    network.losesReply =
        reply -> ((WatchResponse) reply).getEventsCount() > 0 && parts.incrementAndGet() == 2;

    try (Watch watch =
        alice.watch(
            WatchRequest.newBuilder().setPrefix("customers/large-").setFromStart(true).build())) {
      Iterator<WatchResponse> responses = watch.iterator();
      assertThat(responses.next().getEventsList()).isEmpty();

      WatchResponse commit = responses.next();
      while (commit.getEventsCount() == 0) {
        commit = responses.next();
      }

      assertThat(commit.getEventsList())
          .extracting(event -> event.getDecision().getName())
          .containsExactlyInAnyOrderElementsOf(names);
      assertThat(parts).hasValueGreaterThan(2);
    }
  }

  @Test
  void aNewWatchGoesOnFromAnOldOnesCursor() {
    String cursor;
    try (Watch watch = alice.watch(request)) {
      bob.run(work -> raise(work, name, 1));
      assertThat(versionsUpTo(2, watch)).containsExactly(2L);
      cursor = watch.cursor();
    }
    bob.run(work -> raise(work, name, 1));

    try (Watch watch = alice.watch(request.toBuilder().setCursor(cursor).build())) {
      assertThat(versionsUpTo(3, watch)).containsExactly(3L);
    }
  }

  @Test
  void aCursorFromAnotherHistoryIsRefused() {
    try (Watch watch = alice.watch(request);
        TestServer other = TestServer.start()) {
      WatchRequest resumed = request.toBuilder().setCursor(watch.cursor()).build();

      assertThatThrownBy(() -> other.client("alice").watch(resumed))
          .isInstanceOf(CursorExpiredException.class);
    }
  }

  @Test
  void closingAWatchEndsItsIteration() {
    Watch watch = alice.watch(request);
    AtomicInteger responses = new AtomicInteger();
    CompletableFuture<Void> reader =
        CompletableFuture.runAsync(() -> watch.forEach(response -> responses.incrementAndGet()));
    await().until(() -> responses.get() > 0);

    watch.close();

    assertThat(reader).succeedsWithin(Duration.ofSeconds(30));
  }
}
