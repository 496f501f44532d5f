package dev.holdfast.domain.journal.audit;

import dev.holdfast.domain.journal.audit.Finding.Problem;
import java.util.List;
import java.util.Optional;

/**
 * A record's row beside its last revision, both seen at one instant.
 *
 * @param lastRevision 0 if the journal has none
 * @param differingColumns those of the row that the revision does not bear out
 */
public record RowComparison(
    String name, long version, long lastRevision, List<String> differingColumns) {

  public Optional<Finding> finding() {
    if (lastRevision == 0) {
      return finding(Problem.ROW_INSERTED, "the row has no revision in the journal");
    }
    if (differingColumns.isEmpty()) {
      return Optional.empty();
    }
    return finding(
        Problem.ROW_CHANGED,
        "the row differs from its last revision, %d, in %s"
            .formatted(lastRevision, String.join(", ", differingColumns)));
  }

  private Optional<Finding> finding(Problem problem, String description) {
    return Optional.of(new Finding(name, version, problem, description));
  }
}
