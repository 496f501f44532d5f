package dev.holdfast.application.editing;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.holdfast.application.port.Call;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.JournalPort.FieldAt;
import dev.holdfast.application.work.SharedQuery;
import dev.holdfast.domain.commit.Divergence;
import dev.holdfast.domain.commit.JournalEntry;
import dev.holdfast.domain.commit.Outcome;
import dev.holdfast.domain.commit.Reason;
import dev.holdfast.domain.commit.Refusal;
import dev.holdfast.domain.commit.Write;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Revision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Adds to a conflict what changed since the author's version, and who changed it. It reads the
 * journal after the commit, so that no lock is held for the sake of an explanation.
 */
public final class ConflictExplainer implements AutoCloseable {
  /** Each holds its current record meanwhile. Past this, conflicts go without an explanation. */
  private static final int MAX_WAITING = 2_000;

  private final JournalPort journal;
  private final SharedQuery<Span, Story> stories;

  private record Span(Revision.Key base, Revision current) {}

  private record Story(Fields base, Map<String, Divergence.Author> authors) {}

  public ConflictExplainer(JournalPort journal, CommitObserver observer) {
    this.journal = journal;
    stories = new SharedQuery<>("explain", MAX_WAITING, this::read, observer);
  }

  /** Explains the first refusal, if it is a conflict: the one that the caller is shown. */
  public CompletableFuture<Outcome> explain(CompletableFuture<Outcome> decided, Call call) {
    return decided.thenCompose(
        outcome ->
            outcome instanceof Outcome.Refused refused
                    && refused.first().reason() == Reason.VERSION_CONFLICT
                ? explain(refused, call)
                : completedFuture(outcome));
  }

  private CompletableFuture<Outcome> explain(Outcome.Refused refused, Call call) {
    Refusal conflict = refused.first();
    Write write = conflict.write();
    if (conflict.current() == null) {
      return completedFuture(explained(refused, Divergence.UNRELATED));
    }
    Revision current = conflict.current().revision();
    Span span = new Span(new Revision.Key(write.name(), conflict.evidence().expected()), current);
    return stories
        .find(span, call)
        .thenApply(
            story ->
                explained(
                    refused,
                    story
                        .map(s -> Divergence.of(write, s.base(), current.fields(), s.authors()))
                        .orElse(Divergence.UNRELATED)))
        // The verdict stands without its explanation.
        .exceptionally(failure -> refused);
  }

  private static Outcome explained(Outcome.Refused refused, Divergence divergence) {
    List<Refusal> refusals = new ArrayList<>(refused.refusals());
    refusals.set(0, refused.first().explained(divergence));
    return new Outcome.Refused(refusals);
  }

  private Map<Span, Story> read(Set<Span> spans) {
    Map<Revision.Key, JournalEntry> entries =
        journal.revisions(spans.stream().map(Span::base).collect(Collectors.toSet()));
    Map<Span, Fields> bases = new HashMap<>();
    for (Span span : spans) {
      JournalEntry entry = entries.get(span.base());
      if (entry != null) {
        bases.put(span, requireNonNull(entry.revision()).fields());
      }
    }
    Set<FieldAt> changed = new HashSet<>();
    bases.forEach((span, base) -> changed.addAll(changedFields(span, base)));
    Map<FieldAt, Divergence.Author> authors = journal.authors(changed);

    Map<Span, Story> found = new HashMap<>();
    bases.forEach(
        (span, base) -> {
          Map<String, Divergence.Author> byPath = new HashMap<>();
          for (FieldAt field : changedFields(span, base)) {
            byPath.compute(field.path(), (path, none) -> authors.get(field));
          }
          found.put(span, new Story(base, byPath));
        });
    return found;
  }

  private static List<FieldAt> changedFields(Span span, Fields base) {
    return base.diff(span.current().fields()).stream()
        .map(path -> new FieldAt(span.current().key(), path))
        .toList();
  }

  @Override
  public void close() {
    stories.close();
  }
}
