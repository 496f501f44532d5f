package dev.holdfast.bootstrap.faults;

import static dev.holdfast.bootstrap.faults.WaitLimit.waitFor;
import static java.util.concurrent.TimeUnit.MINUTES;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.Futures;
import dev.holdfast.bootstrap.faults.History.Change;
import dev.holdfast.v1.HistoryServiceGrpc;
import dev.holdfast.v1.VerifyRequest;
import dev.holdfast.v1.VerifyResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Operators who edit without pause, each by a plan from the seed, and one watcher. */
final class Workload implements AutoCloseable {
  private static final int OPTIMISTS = 48;
  private static final int PESSIMISTS = 12;

  private final History history = new History();
  private final List<? extends Endpoint> instances;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> operators = new ArrayList<>();
  private final Set<PlannedEdit.EditType> played = ConcurrentHashMap.newKeySet();
  private final Future<ListMultimap<String, ObservedChange>> watch;
  private volatile boolean stopping;

  Workload(long seed, List<? extends Endpoint> instances) {
    this.instances = instances;
    new SimulatedOperator("opener", instances, history)
        .commit(PlannedEdit.CUSTOMERS.stream().map(Change::create).toList());
    watch = threads.submit(new FeedFollower(instances, history));
    Random seeds = new Random(seed);
    for (int number = 0; number < OPTIMISTS + PESSIMISTS; number++) {
      SimulatedOperator desk = new SimulatedOperator("op" + number, instances, history);
      if (number % 2 == 1) {
        desk.switchInstance();
      }
      Random random = new Random(seeds.nextLong());
      List<PlannedEdit.EditType> kinds =
          number < OPTIMISTS ? PlannedEdit.OPTIMISTIC : PlannedEdit.PESSIMISTIC;
      operators.add(threads.submit(() -> work(desk, random, kinds)));
    }
  }

  private void work(SimulatedOperator desk, Random random, List<PlannedEdit.EditType> kinds) {
    while (!stopping) {
      PlannedEdit step = PlannedEdit.draw(random, kinds);
      if (step.playAt(desk)) {
        played.add(step.kind());
      }
    }
  }

  History history() {
    return history;
  }

  void awaitOperations(long count) {
    waitFor(count + " operations").until(() -> isSound() && history.operations.size() >= count);
  }

  /** Throws what an operator has died of. */
  private boolean isSound() {
    operators.stream().filter(Future::isDone).forEach(Futures::getUnchecked);
    return true;
  }

  /** Stops, though not before every kind of step has been played, and gathers the evidence. */
  RunObservations finish(Connection database) throws SQLException {
    waitFor("every kind of step")
        .until(() -> isSound() && played.size() == PlannedEdit.EditType.values().length);
    stopping = true;
    operators.forEach(Futures::getUnchecked);

    SimulatedOperator closer =
        new SimulatedOperator(FeedFollower.LAST_OPERATOR, instances, history);
    PlannedEdit.CUSTOMERS.forEach(closer::read);
    Multiset<String> owed = Journal.count(database);
    // More than one save, because a faulty service may lose the first.
    waitFor("the watch to catch up").until(() -> closer.save(Change.create("")) && watch.isDone());
    return new RunObservations(
        history, Journal.read(database), Futures.getUnchecked(watch), owed, verify());
  }

  private List<String> verify() {
    List<VerifyResponse> responses = new ArrayList<>();
    HistoryServiceGrpc.newBlockingStub(instances.get(0).client().channel())
        .withDeadlineAfter(10, MINUTES)
        .verify(VerifyRequest.getDefaultInstance())
        .forEachRemaining(responses::add);
    return responses.stream()
        .flatMap(response -> response.getFindingsList().stream())
        .map(finding -> finding.getName() + ": " + finding.getDescription())
        .toList();
  }

  @Override
  public void close() {
    stopping = true;
    threads.shutdownNow();
  }
}
