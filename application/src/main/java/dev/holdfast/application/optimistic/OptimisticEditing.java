package dev.holdfast.application.optimistic;

import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.port.Call;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.write.UnitOfWork;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Optimistic editing: an author names the version that they saw, and is told if it has moved on.
 */
public final class OptimisticEditing {
  private final Committer committer;
  private final ConflictExplainer explainer;

  public OptimisticEditing(Committer committer, ConflictExplainer explainer) {
    this.committer = committer;
    this.explainer = explainer;
  }

  /** Saves a unit of work, whole or not at all. */
  public CompletableFuture<Outcome> save(UnitOfWork unit, Call call) {
    return explainer.explain(committer.submit(unit, call), call);
  }

  /** Saves each unit on its own. */
  public List<CompletableFuture<Outcome>> saveEach(List<UnitOfWork> units, Call call) {
    return committer.submitAll(units, call).stream()
        .map(outcome -> explainer.explain(outcome, call))
        .toList();
  }
}
