package dev.holdfast.domain.commit;

import dev.holdfast.domain.record.RecordName;
import java.util.List;

/**
 * One caller's writes and relied-on reads, saved whole or not at all.
 *
 * @param writes with the relied-on reads last
 * @param dryRun whether to give the verdict and leave no trace
 */
public record UnitOfWork(Origin origin, List<Write> writes, boolean dryRun) {
  public UnitOfWork(Origin origin, Write write) {
    this(origin, List.of(write), false);
  }

  /** The records named, each once, in order of first mention. */
  public List<RecordName> names() {
    return writes.size() == 1
        ? List.of(writes.get(0).name())
        : writes.stream().map(Write::name).distinct().toList();
  }
}
