package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.Crowd.meanwhile;
import static dev.holdfast.bootstrap.contract.Crowd.outcome;
import static dev.holdfast.bootstrap.contract.Crowd.soon;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.instant;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HeldBackCommitTest {
  private static final int WRITERS = 16;
  private static final int SAVES_EACH = 15;

  @AutoClose private final TwoInstances instances = new TwoInstances();
  private final List<Decision> seen = new CopyOnWriteArrayList<>();

  @Test
  void aWatcherWhoReconnectsEveryFiftyEventsSeesExactlyTheJournal() throws SQLException {
    List<Customer> shared =
        IntStream.range(0, 4).mapToObj(n -> instances.alice.newCustomer()).toList();
    OperatorStubs third = new OperatorStubs(instances.one.another().client("carol"));
    int total = shared.size() + WRITERS * SAVES_EACH + 1;
    Future<Integer> connections = meanwhile(() -> follow(total));

    Future<Customer> late;
    Future<List<Integer>> writers;
    try (Connection gate = instances.holdBackCommitsOf("customers/late")) {
      late = meanwhile(() -> third.send(createNew(customer()).setCustomerId("late")));
      instances.heldBackCommit();
      writers = meanwhile(() -> atOnce(WRITERS, writer -> write(writer, shared)));
      soon().until(() -> seen.size() > 60);
    }
    outcome(writers);

    assertThat(outcome(connections)).isGreaterThan(2);
    var journal =
        instances.bob.send(ListDecisionsRequest.newBuilder().setPageSize(1000)).getDecisionsList();
    assertThat(seen).hasSize(total).containsExactlyInAnyOrderElementsOf(journal);
    for (Customer customer : shared) {
      assertThat(seen)
          .filteredOn(decision -> decision.getName().equals(customer.getName()))
          .map(Decision::getNewVersion)
          .isSorted();
    }
    assertThat(seen.get(60).getDecideTime())
        .as("decided after the held-back commit, but seen before it")
        .matches(time -> instant(time).isAfter(instant(outcome(late).getCreateTime())));
    assertThat(seen.subList(0, 61)).map(Decision::getName).doesNotContain("customers/late");
  }

  private int write(int writer, List<Customer> shared) {
    for (int save = 0; save < SAVES_EACH; save++) {
      Customer customer = shared.get((writer + save) % shared.size());
      either(writer)
          .send(update(edit(customer).putAttributes(writer + "-" + save, "x")).setMerge(true));
    }
    return writer;
  }

  /** Takes turns at the two instances, and returns how often it connected. */
  private int follow(int total) {
    var request = WatchRequest.newBuilder().setFromStart(true);
    int connections = 0;
    while (seen.size() < total) {
      int enough = Math.min(total, seen.size() + 50);
      try (Watching watch = either(connections++).watch(request)) {
        while (seen.size() < enough) {
          WatchResponse message = watch.nextMessage();
          message.getEventsList().forEach(event -> seen.add(event.getDecision()));
          request.setFromStart(false).setCursor(message.getCursor());
        }
      }
    }
    return connections;
  }

  private OperatorStubs either(int number) {
    return number % 2 == 0 ? instances.alice : instances.bob;
  }
}
