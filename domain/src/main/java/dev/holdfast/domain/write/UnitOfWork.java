package dev.holdfast.domain.write;

import java.util.List;

/**
 * One caller's writes and relied-on reads, saved whole or not at all.
 *
 * @param writes with the relied-on reads last
 * @param dryRun whether to give the verdict and leave no trace
 */
public record UnitOfWork(Origin origin, List<Write> writes, boolean dryRun) {
  public UnitOfWork {
    writes = List.copyOf(writes);
    if (writes.isEmpty()) {
      throw new IllegalArgumentException("a unit of work needs a write");
    }
    if (writes.size() > 1 && writes.stream().anyMatch(write -> !(write.intent() instanceof Edit))) {
      throw new IllegalArgumentException("only edits can share a unit of work");
    }
  }

  public UnitOfWork(Origin origin, Write write) {
    this(origin, List.of(write), false);
  }

  /** Whether sending it twice does no more than sending it once. */
  public boolean isRepeatable() {
    Action first = writes.get(0).intent().action();
    return origin.requestId() != null || first == Action.RENEW || first == Action.RELEASE;
  }
}
