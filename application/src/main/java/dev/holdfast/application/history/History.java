package dev.holdfast.application.history;

import dev.holdfast.application.port.Call;
import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.work.Queries;
import dev.holdfast.domain.commit.Decision;
import dev.holdfast.domain.commit.JournalEntry;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Reads what was saved and what was decided. */
public final class History {
  private final JournalPort journal;
  private final Queries queries;

  public History(JournalPort journal, Queries queries) {
    this.journal = journal;
    this.queries = queries;
  }

  public CompletableFuture<Page<JournalEntry>> revisions(
      RecordName name, Page.Request page, Call call) {
    return queries.run(call, () -> journal.revisions(name, page));
  }

  public CompletableFuture<Page<Decision>> decisions(
      JournalPort.DecisionQuery query, Page.Request page, Call call) {
    return queries.run(call, () -> journal.decisions(query, page));
  }

  public CompletableFuture<Optional<JournalEntry>> revision(Revision.Key key, Call call) {
    return queries.run(call, () -> find(key));
  }

  /** The revision that was current at a time. */
  public CompletableFuture<Optional<JournalEntry>> revisionAt(
      RecordName name, Instant time, Call call) {
    return queries.run(call, () -> search(name, time));
  }

  /** Times rise with versions, so a binary search needs no index of its own. */
  private Optional<JournalEntry> search(RecordName name, Instant time) {
    List<JournalEntry> newest = journal.revisions(name, new Page.Request(1, null)).items();
    Optional<JournalEntry> found = Optional.empty();
    long low = 1;
    long high = newest.isEmpty() ? 0 : newest.get(0).decision().newVersion().number();
    while (low <= high) {
      long middle = (low + high) >>> 1;
      Optional<JournalEntry> candidate =
          find(new Revision.Key(name, new Version(middle)))
              .filter(entry -> !entry.decision().evidence().time().isAfter(time));
      if (candidate.isPresent()) {
        found = candidate;
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return found;
  }

  private Optional<JournalEntry> find(Revision.Key key) {
    return Optional.ofNullable(journal.revisions(Set.of(key)).get(key));
  }
}
