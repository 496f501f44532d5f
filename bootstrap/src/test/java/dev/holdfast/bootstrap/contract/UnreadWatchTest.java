package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.fullAttributes;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.CommitRequest;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Watches that nobody reads take bounded memory, and the others still get everything. */
class UnreadWatchTest {
  @AutoClose private final TwoInstances instances = new TwoInstances();

  @Test
  void besideManyUnreadWatchesALargeCommitArrivesWholeInSmallerMessages() {
    List<String> names =
        IntStream.range(0, 1_000).mapToObj(i -> "customers/" + "x".repeat(120) + i).toList();
    WatchRequest.Builder all = WatchRequest.newBuilder().addAllNames(names);
    List<Watching> unread = Stream.generate(() -> instances.alice.watch(all)).limit(60).toList();
    Watching reading = instances.alice.watch(all);

    instances.bob.send(
        CommitRequest.newBuilder()
            .addAllWrites(
                writes(
                    200,
                    i ->
                        createNew(
                                customer().clearAttributes().putAllAttributes(fullAttributes('a')))
                            .setCustomerId("x".repeat(120) + i))));

    for (Watching watch : List.of(reading, unread.get(0))) {
      List<String> seen = new ArrayList<>();
      while (seen.size() < 200) {
        WatchResponse message = watch.nextMessage();
        message.getEventsList().forEach(event -> seen.add(event.getDecision().getName()));
        assertThat(message.getCursor().isEmpty()).isEqualTo(!seen.isEmpty() && seen.size() < 200);
      }
      assertThat(seen).isEqualTo(names.subList(0, 200));
    }
  }
}
