package dev.holdfast.application.kinds;

import dev.holdfast.application.port.InvalidDeclarationException;
import dev.holdfast.application.port.InvalidDeclarationException.Problem;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.SurveyPort;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Total;
import dev.holdfast.domain.record.RecordName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** The step from the kinds in force to new ones, and whether the stored records allow it. */
record DeclarationChange(List<Kind> before, List<Kind> after, SurveyPort stored) {

  void requireFit() {
    List<Problem> problems = losses();
    for (Index index : newIndexes()) {
      if (index.role() == Index.Role.UNIQUE) {
        List<RecordName> two = stored.duplicate(index);
        if (!two.isEmpty()) {
          problems.add(duplicate(index, two.get(0), two.get(1)));
        }
      } else if (index.role() == Index.Role.REFERENCE) {
        stored
            .dangling(index)
            .ifPresent(
                name ->
                    problems.add(
                        new Problem(
                            place(index),
                            name + " refers to no undeleted record of " + index.target())));
      }
    }
    problems.addAll(stored.obstaclesToViews(after));
    if (!problems.isEmpty()) {
      throw new InvalidDeclarationException(problems);
    }
  }

  boolean needsPreparing() {
    return !patternsToRelink().isEmpty()
        || before.stream().anyMatch(kind -> !kind.lostIn(after).isEmpty());
  }

  /** The kinds whose records gain keys or shares. */
  Set<String> patternsToRelink() {
    Set<UUID> counted =
        before.stream()
            .flatMap(kind -> kind.totals().stream())
            .map(Total::id)
            .collect(Collectors.toSet());
    Set<String> patterns = new LinkedHashSet<>();
    newIndexes().forEach(index -> patterns.add(index.pattern()));
    after.stream()
        .flatMap(kind -> kind.totals().stream())
        .filter(total -> !counted.contains(total.id()))
        .forEach(total -> patterns.add(total.of()));
    return patterns;
  }

  static Problem duplicate(Index index, RecordName one, RecordName other) {
    return new Problem(
        place(index),
        "cannot be unique, because " + one + " and " + other + " have the same value");
  }

  private List<Index> newIndexes() {
    List<Index> built = before.stream().flatMap(kind -> kind.indexes().stream()).toList();
    return after.stream()
        .flatMap(kind -> kind.indexes().stream())
        .filter(index -> !built.contains(index))
        .toList();
  }

  /** A kind that never had a record may change freely. */
  private List<Problem> losses() {
    List<Problem> problems = new ArrayList<>();
    for (Kind kind : before) {
      List<String> lost = kind.lostIn(after);
      if (!lost.isEmpty() && !stored.names(kind.pattern(), new Page.Request(1, null)).isEmpty()) {
        lost.forEach(
            loss -> problems.add(new Problem(kind.pattern(), "has stored records, but " + loss)));
      }
    }
    return problems;
  }

  private static String place(Index index) {
    return index.pattern() + ": " + String.join(", ", index.paths());
  }
}
