package dev.holdfast.application.port;

import dev.holdfast.domain.decision.Divergence;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Revisions and decisions. Lists are newest first. */
public interface JournalPort {
  Map<Revision.Key, JournalEntry> revisions(Set<Revision.Key> keys);

  Page<JournalEntry> revisions(RecordName name, Page.Request page);

  /** The record's last revision that is at or below a version. */
  Optional<JournalEntry> lastRevision(Revision.Key upTo);

  /** By the clock that decisions are stamped with. */
  Instant now();

  Page<Decision> decisions(DecisionQuery query, Page.Request page);

  /** Who last changed each path within each range. It takes as long as the ranges are. */
  Map<Range, Map<String, Divergence.Author>> authors(Map<Range, List<String>> paths);

  /** A record's revisions after one version, and up to another. */
  record Range(RecordName name, Version after, Version upTo) {
    /** Whether it is quick to read each revision by itself. */
    public boolean isShort() {
      return upTo.number() - after.number() <= 32;
    }
  }

  /** Which decisions to list: from {@code start} on, and before {@code end}. Null is for any. */
  record DecisionQuery(
      @Nullable RecordName name,
      @Nullable String prefix,
      @Nullable Operator operator,
      @Nullable Verdict verdict,
      @Nullable String changedPath,
      @Nullable String requestId,
      @Nullable Instant start,
      @Nullable Instant end) {}
}
