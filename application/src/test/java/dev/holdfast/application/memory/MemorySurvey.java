package dev.holdfast.application.memory;

import dev.holdfast.application.port.InvalidDeclarationException;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.SurveyPort;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Total;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The survey port. It leaves duplicates and dangling references for the commit layer to find. */
record MemorySurvey(MemoryTables tables) implements SurveyPort {
  @Override
  public Page<RecordName> names(String pattern, Page.Request page) {
    return MemoryPages.page(
        tables.rowsByName(),
        row -> row.stored().name().pattern().equals(pattern),
        row -> row.stored().name(),
        page);
  }

  @Override
  public List<RecordName> duplicate(Index unique) {
    return List.of();
  }

  @Override
  public Optional<RecordName> dangling(Index reference) {
    return Optional.empty();
  }

  @Override
  public void scan(Kind kind, BiConsumer<Total, Revision> counted, Consumer<Revision> record) {
    List<Revision> live =
        tables.rowsByName().values().stream()
            .map(row -> row.stored().revision())
            .filter(each -> !each.deleted())
            .toList();
    for (Revision owner :
        live.stream().filter(each -> each.name().pattern().equals(kind.pattern())).toList()) {
      for (Total total : kind.totals()) {
        live.stream()
            .filter(
                each ->
                    each.name().pattern().equals(total.of())
                        && total
                            .ownerOf(each.name(), each.fields())
                            .equals(Optional.of(owner.name())))
            .forEach(each -> counted.accept(total, each));
      }
      record.accept(owner);
    }
  }

  @Override
  public List<InvalidDeclarationException.Problem> obstaclesToViews(List<Kind> kinds) {
    return List.of();
  }
}
