package dev.holdfast.client;

import static com.google.common.base.Preconditions.checkState;

import dev.holdfast.v1.CommitRequest;
import dev.holdfast.v1.RecordServiceGrpc;
import dev.holdfast.v1.Write;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a function as a unit of work, commits it, and runs it again if it has lost a race. */
final class WorkRunner {
  private static final Backoff CONTENTION =
      new Backoff(Duration.ofMillis(10), Duration.ofSeconds(1));

  // Not static: a unit on one client must not take in the work of another.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<Run> running = new ThreadLocal<>();

  private final int maxRuns;

  WorkRunner(int maxRuns) {
    this.maxRuns = maxRuns;
  }

  <T extends @Nullable Object> T call(HoldfastClient client, Function<Work, T> function) {
    Run outer = running.get();
    if (outer != null) {
      return outer.join(client, function);
    }
    for (int runs = 1; ; runs++) {
      Run run = new Run(client);
      running.set(run);
      try {
        return run.complete(function);
      } catch (RuntimeException e) {
        boolean again = run.lostRace && run.work.repeatable() && runs < maxRuns;
        if (!again || !Backoff.sleep(CONTENTION.after(runs))) {
          throw e;
        }
      } finally {
        run.work.end();
        running.remove();
      }
    }
  }

  /** One run of a function, with the functions nested in it. */
  private static final class Run {
    private final HoldfastClient client;
    private final ReadSet reads;
    private final Work work;
    private boolean lostRace;
    private @Nullable RuntimeException halfDone;

    Run(HoldfastClient client) {
      this.client = client;
      this.reads = new ReadSet(client);
      this.work = new Work(reads);
    }

    <T extends @Nullable Object> T join(HoldfastClient nested, Function<Work, T> function) {
      checkState(
          nested.operator().equals(client.operator()),
          "A nested unit of work must act for the same operator as the outer one.");
      List<Write> before = work.toCommit().getWritesList();
      try {
        return function.apply(work);
      } catch (RuntimeException e) {
        if (!work.toCommit().getWritesList().equals(before)) {
          halfDone = e;
        }
        throw e;
      }
    }

    <T extends @Nullable Object> T complete(Function<Work, T> function) {
      T result;
      try {
        result = function.apply(work);
        if (halfDone != null) {
          throw new IllegalStateException(
              "A nested unit of work failed after changing records, so nothing was saved.",
              halfDone);
        }
      } catch (UnknownOutcomeException e) {
        // The function wrote something by itself, and running it again could write that twice.
        throw e;
      } catch (RuntimeException e) {
        // It may have read one account before a transfer and the other after, and so found a wrong
        // sum.
        refuseSkew(e);
        throw e;
      }
      CommitRequest commit = work.toCommit();
      if (commit.getWritesCount() == 0) {
        refuseSkew(null);
      } else {
        commit(commit);
      }
      return result;
    }

    private void refuseSkew(@Nullable RuntimeException thrown) {
      try {
        Optional<ConflictException> skew = reads.skew();
        if (skew.isPresent()) {
          lostRace = true;
          throw skew.get();
        }
      } catch (HoldfastException e) {
        if (thrown != null) {
          e.addSuppressed(thrown);
        }
        throw e;
      }
    }

    private void commit(CommitRequest commit) {
      try {
        var unused =
            Hold.reviving(
                work.holds(),
                () -> client.sender().send(RecordServiceGrpc.getCommitMethod(), commit));
      } catch (HoldfastException e) {
        lostRace =
            switch (e.reason()) {
              case VERSION_CONFLICT -> true;
              // Another caller may have created the name, or deleted the record, since it was read.
              case RECORD_EXISTS,
                  RECORD_DELETED,
                  RECORD_NOT_FOUND,
                  RULE_VIOLATED,
                  KEY_TAKEN,
                  RECORD_IN_USE ->
                  reads.movedOn().isPresent();
              default -> false;
            };
        throw e;
      }
    }
  }
}
