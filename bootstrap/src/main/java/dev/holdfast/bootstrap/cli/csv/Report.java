package dev.holdfast.bootstrap.cli.csv;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.holdfast.bootstrap.cli.Terminal;
import dev.holdfast.client.HoldfastException;
import dev.holdfast.v1.WriteResult;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Tells each refused row's faults as they become known, and counts what came of all rows. */
final class Report {
  private enum Outcome {
    SAVED,
    MERGED,
    UNCHANGED,
    ALREADY_IMPORTED,
    IN_CONFLICT,
    RESERVED,
    BUSY,
    REJECTED;

    boolean isRefusal() {
      return compareTo(IN_CONFLICT) >= 0;
    }
  }

  private final Refusals refusals;
  private final Consumer<String> out;
  private final Multiset<Outcome> outcomes = EnumMultiset.create(Outcome.class);
  private long clearedFields;

  Report(Layout layout, Consumer<String> out) {
    this.refusals = new Refusals(layout);
    this.out = out;
  }

  void note(String note) {
    out.accept(Terminal.safe("Note: " + note));
  }

  /** A row that was never sent. */
  void unreadable(long line, List<Fault> faults) {
    outcomes.add(Outcome.REJECTED);
    print(line, faults);
  }

  void answered(long line, WriteResult result) {
    if (result.getStatus().getCode() != 0) {
      refused(line, result);
      return;
    }
    Outcome outcome =
        switch (result.getVerdict()) {
          case VERDICT_MERGED -> Outcome.MERGED;
          case VERDICT_UNCHANGED -> Outcome.UNCHANGED;
          case VERDICT_REPLAYED -> Outcome.ALREADY_IMPORTED;
          default -> Outcome.SAVED;
        };
    outcomes.add(outcome);
    if (outcome != Outcome.ALREADY_IMPORTED) {
      clearedFields += result.getClearedFieldCount();
    }
  }

  private void refused(long line, WriteResult result) {
    HoldfastException error = HoldfastException.of(result.getStatus());
    Outcome outcome =
        switch (error.reason()) {
          // The id stands for the row's values, so only --comment or --merge can have differed.
          case REQUEST_ID_REUSED -> Outcome.ALREADY_IMPORTED;
          case VERSION_CONFLICT -> Outcome.IN_CONFLICT;
          case RECORD_RESERVED -> Outcome.RESERVED;
          case RECORD_BUSY -> Outcome.BUSY;
          case INVALID_FIELD, RULE_VIOLATED, RECORD_EXISTS, RECORD_NOT_FOUND, RECORD_DELETED ->
              Outcome.REJECTED;
          // No fault of the row, and the rows after it would fare no better.
          default -> throw error;
        };
    outcomes.add(outcome);
    if (outcome.isRefusal()) {
      print(line, refusals.explain(result.getName(), error));
    }
  }

  private void print(long line, List<Fault> faults) {
    for (Fault fault : faults) {
      String column = fault.column().isEmpty() ? "" : ", " + fault.column();
      out.accept(Terminal.safe("line " + line + column + ": " + fault.cause()));
    }
  }

  int rows() {
    return outcomes.size();
  }

  boolean hasRefusals() {
    return outcomes.elementSet().stream().anyMatch(Outcome::isRefusal);
  }

  /** As in "3 rows: 2 saved, 1 in conflict. 1 field cleared." */
  String summary() {
    String counts =
        outcomes.elementSet().stream()
            .map(each -> outcomes.count(each) + " " + words(each))
            .collect(joining(", "));
    return "%s%s. %s cleared."
        .formatted(
            count(rows(), "row"),
            counts.isEmpty() ? "" : ": " + counts,
            count(clearedFields, "field"));
  }

  private static String words(Outcome outcome) {
    return outcome.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
