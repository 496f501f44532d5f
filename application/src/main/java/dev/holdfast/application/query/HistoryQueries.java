package dev.holdfast.application.query;

import dev.holdfast.application.concurrent.QueryRunner;
import dev.holdfast.application.port.Call;
import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Reads what was saved and what was decided. */
public final class HistoryQueries {
  /** A time this close to the database's own is taken to mean "now". */
  private static final Duration JUST_NOW = Duration.ofMinutes(1);

  private final JournalPort journal;
  private final QueryRunner queries;

  public HistoryQueries(JournalPort journal, QueryRunner queries) {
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
    Optional<JournalEntry> newest = lastRevision(name, Long.MAX_VALUE);
    if (newest.isEmpty() || isCurrentAt(time, timeOf(newest.get()))) {
      return newest;
    }
    Optional<JournalEntry> found = Optional.empty();
    long low = 1;
    long high = versionOf(newest.get()) - 1;
    while (low <= high) {
      long middle = (low + high) >>> 1;
      Optional<JournalEntry> candidate = lastRevision(name, middle);
      if (candidate.isPresent() && timeOf(candidate.get()).isAfter(time)) {
        high = versionOf(candidate.get()) - 1;
      } else {
        found = candidate;
        low = middle + 1;
      }
    }
    return found;
  }

  /** After the clock steps back, the newest revision is stamped in the future, yet is current. */
  private boolean isCurrentAt(Instant time, Instant newest) {
    if (!newest.isAfter(time)) {
      return true;
    }
    Instant now = journal.now();
    return newest.isAfter(now) && time.isAfter(now.minus(JUST_NOW));
  }

  private Optional<JournalEntry> lastRevision(RecordName name, long upTo) {
    return journal.lastRevision(new Revision.Key(name, new Version(upTo)));
  }

  private static Instant timeOf(JournalEntry revision) {
    return revision.decision().evidence().time();
  }

  private static long versionOf(JournalEntry revision) {
    return revision.decision().newVersion().number();
  }

  private Optional<JournalEntry> find(Revision.Key key) {
    return Optional.ofNullable(journal.revisions(Set.of(key)).get(key));
  }
}
