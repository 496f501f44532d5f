package dev.holdfast.application.memory;

import dev.holdfast.application.port.InvalidDeclarationException;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.SurveyPort;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Total;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The survey port. There is no SQL here, so nothing stands in the way of a view. */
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
    Map<List<String>, RecordName> first = new HashMap<>();
    for (Revision each : undeleted(unique.pattern())) {
      Optional<RecordName> other =
          unique
              .valuesOf(each.name(), each.fields())
              .map(values -> first.putIfAbsent(values, each.name()));
      if (other.isPresent()) {
        return List.of(other.get(), each.name());
      }
    }
    return List.of();
  }

  @Override
  public Optional<RecordName> dangling(Index reference) {
    List<RecordName> targets = undeleted(reference.target()).stream().map(Revision::name).toList();
    return undeleted(reference.pattern()).stream()
        .filter(each -> reference.valuesOf(each.name(), each.fields()).isPresent())
        .filter(
            each ->
                reference.targetOf(each.name(), each.fields()).filter(targets::contains).isEmpty())
        .map(Revision::name)
        .findFirst();
  }

  @Override
  public void scan(Kind kind, BiConsumer<Total, Revision> counted, Consumer<Revision> record) {
    for (Revision owner : undeleted(kind.pattern())) {
      for (Total total : kind.totals()) {
        undeleted(total.of()).stream()
            .filter(
                each -> total.ownerOf(each.name(), each.fields()).equals(Optional.of(owner.name())))
            .forEach(each -> counted.accept(total, each));
      }
      record.accept(owner);
    }
  }

  @Override
  public List<InvalidDeclarationException.Problem> obstaclesToViews(List<Kind> kinds) {
    return List.of();
  }

  private List<Revision> undeleted(String pattern) {
    return tables.rowsByName().values().stream()
        .map(row -> row.stored().revision())
        .filter(each -> !each.deleted() && each.name().pattern().equals(pattern))
        .toList();
  }
}
