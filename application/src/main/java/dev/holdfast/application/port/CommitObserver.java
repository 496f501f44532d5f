package dev.holdfast.application.port;

import dev.holdfast.domain.journal.Decision;

/** Telemetry. It is called on the committer's threads, so it must not block. */
public interface CommitObserver {
  void groupCommitted(int units);

  /** Called once the decision is in the journal. */
  void decided(Decision decision);

  /** An outage or a bug stopped a piece of work. */
  void failed(String job, Throwable failure);
}
