package dev.holdfast.bootstrap.faults;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.holdfast.v1.HistoryServiceGrpc;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/** Watches every record from the start, and moves to the other instance every two seconds. */
final class FeedFollower implements Callable<ListMultimap<String, ObservedChange>> {
  /** The watch ends with this operator's first save. */
  static final String LAST_OPERATOR = "closer";

  private static final Set<String> OUTAGES =
      Set.of(RetryingCaller.NO_ANSWER, "DATABASE_UNAVAILABLE");

  private final List<? extends Endpoint> instances;
  private final History history;
  private final ListMultimap<String, ObservedChange> seen = ArrayListMultimap.create();
  private WatchRequest request = WatchRequest.newBuilder().setFromStart(true).build();
  private boolean done;

  FeedFollower(List<? extends Endpoint> instances, History history) {
    this.instances = instances;
    this.history = history;
  }

  @Override
  public ListMultimap<String, ObservedChange> call() {
    for (int turn = 0; !done && !Thread.currentThread().isInterrupted(); turn++) {
      try {
        follow(instances.get(turn % instances.size()));
      } catch (StatusRuntimeException failure) {
        if (!OUTAGES.contains(RetryingCaller.reasonOf(failure))) {
          history.surprises.add("The watch got " + failure);
          break;
        }
        sleepUninterruptibly(Duration.ofMillis(50));
      }
    }
    return seen;
  }

  private void follow(Endpoint instance) {
    Iterator<WatchResponse> responses =
        HistoryServiceGrpc.newBlockingStub(instance.client().channel())
            .withDeadlineAfter(2, SECONDS)
            .watch(request);
    // Events count only once their cursor has come: after a break they are sent again.
    List<ObservedChange> pending = new ArrayList<>();
    while (!done && responses.hasNext()) {
      WatchResponse response = responses.next();
      response.getEventsList().forEach(event -> pending.add(ObservedChange.of(event)));
      if (!response.getCursor().isEmpty()) {
        request = WatchRequest.newBuilder().setCursor(response.getCursor()).build();
        pending.forEach(entry -> seen.put(entry.name(), entry));
        done = pending.stream().anyMatch(entry -> entry.operator().equals(LAST_OPERATOR));
        pending.clear();
      }
    }
  }
}
