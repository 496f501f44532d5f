package dev.holdfast.application.memory;

import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.decision.Divergence;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.write.RequestId;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The journal port. */
record MemoryJournal(MemoryTables tables, TestClock clock) implements JournalPort {
  @Override
  public Map<Revision.Key, JournalEntry> revisions(Set<Revision.Key> keys) {
    return tables
        .revisions()
        .filter(entry -> keys.contains(entry.revision().key()))
        .collect(Collectors.toMap(entry -> entry.revision().key(), entry -> entry));
  }

  @Override
  public Page<JournalEntry> revisions(RecordName name, Page.Request page) {
    return MemoryPages.page(
        newestFirst(),
        entry -> entry.newRevision().isPresent() && entry.decision().name().equals(name),
        entry -> entry,
        page);
  }

  @Override
  public Optional<JournalEntry> lastRevision(Revision.Key upTo) {
    return revisionsIn(new Range(upTo.name(), Version.NONE, upTo.version()))
        .reduce((earlier, later) -> later);
  }

  @Override
  public Instant now() {
    return clock.now();
  }

  @Override
  public Page<Decision> decisions(DecisionQuery query, Page.Request page) {
    return MemoryPages.page(
        newestFirst(), entry -> matches(entry.decision(), query), JournalEntry::decision, page);
  }

  @Override
  public Map<Range, Map<String, Divergence.Author>> authors(Map<Range, List<String>> paths) {
    return paths.keySet().stream()
        .collect(Collectors.toMap(range -> range, range -> authors(range, paths.get(range))));
  }

  private Map<String, Divergence.Author> authors(Range range, List<String> paths) {
    Map<String, Divergence.Author> authors = new HashMap<>();
    for (Decision save : revisionsIn(range).map(JournalEntry::decision).toList()) {
      var author = new Divergence.Author(save.origin().operator(), save.evidence().time());
      save.changedPaths().forEach(path -> authors.put(path, author));
    }
    authors.keySet().retainAll(paths);
    return authors;
  }

  private Stream<JournalEntry> revisionsIn(Range range) {
    return tables
        .revisions()
        .filter(
            entry ->
                entry.revision().name().equals(range.name())
                    && entry.revision().version().number() > range.after().number()
                    && entry.revision().version().number() <= range.upTo().number());
  }

  private NavigableMap<String, JournalEntry> newestFirst() {
    NavigableMap<String, JournalEntry> entries = new TreeMap<>();
    tables.journal().forEach(entry -> entries.put("%09d".formatted(entries.size()), entry));
    return entries.descendingMap();
  }

  private static boolean matches(Decision decision, DecisionQuery query) {
    RequestId id = decision.origin().requestId();
    Instant time = decision.evidence().time();
    return passes(query.name(), decision.name()::equals)
        && passes(query.prefix(), decision.name().value()::startsWith)
        && passes(query.operator(), decision.origin().operator()::equals)
        && passes(query.verdict(), decision.verdict()::equals)
        && passes(query.changedPath(), decision.changedPaths()::contains)
        && passes(query.requestId(), asked -> id != null && id.value().equals(asked))
        && passes(query.start(), start -> !time.isBefore(start))
        && passes(query.end(), time::isBefore);
  }

  private static <T> boolean passes(T filter, Predicate<T> test) {
    return filter == null || test.test(filter);
  }
}
