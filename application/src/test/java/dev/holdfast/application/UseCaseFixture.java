package dev.holdfast.application;

import static dev.holdfast.application.Writes.newCustomer;

import dev.holdfast.application.access.Scope;
import dev.holdfast.application.memory.MemoryStore;
import dev.holdfast.application.memory.TestClock;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.reservation.Ttl;
import org.junit.jupiter.api.AfterEach;

/**
 * The use cases on a fresh store in memory, with one customer. Of the operators, Sue supervises.
 */
public abstract class UseCaseFixture {
  private final RecordingObserver observer = new RecordingObserver();

  protected final MemoryStore store = new MemoryStore();
  protected final TestClock clock = store.clock;
  protected final UseCases useCases =
      new UseCases(Writes.CATALOGS, Writes.BUILT_IN, store.ports(), observer);
  protected final TestOperator alice = operator("alice", Scope.WRITE);
  protected final TestOperator bob = operator("bob", Scope.WRITE);
  protected final TestOperator sue = operator("sue", Scope.SUPERVISE);
  protected final Revision ada = alice.save(newCustomer("ada"));

  protected final TestOperator operator(String name, Scope scope) {
    return new TestOperator(useCases, new TestCall(name, scope), "", false);
  }

  /** Alice reserves Ada, and forgets about it. */
  protected final TestOperator.Granted reserveAndLapse() {
    TestOperator.Granted grant = alice.reserve(ada);
    clock.advance(Ttl.DEFAULT.duration());
    return grant;
  }

  @AfterEach
  final void stop() {
    useCases.close();
    observer.close();
  }
}
