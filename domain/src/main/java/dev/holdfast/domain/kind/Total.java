package dev.holdfast.domain.kind;

import dev.holdfast.domain.record.Digest;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.RecordName;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;

/**
 * A sum over the undeleted records of one kind, kept for each record that they refer to.
 *
 * @param owner the pattern of the records that have the total
 * @param of the pattern of the records that count
 * @param by their path that names the owner, or {@link Index#PARENT}
 * @param formula differs whenever {@code amount} does, such as the text of its expressions
 * @param amount what a record adds, if it counts. It throws {@link InvalidValueException} if that
 *     cannot be worked out
 */
public record Total(
    String owner,
    String name,
    String of,
    String by,
    String formula,
    BiFunction<Fields, Budget, Optional<Amount>> amount) {

  /** Money, or a number if the currency is empty. */
  public record Amount(BigDecimal value, String currency) {}

  /** What it is stored under. A total that is declared differently is counted afresh. */
  public UUID id() {
    return Digest.of(words -> List.of(owner, of, by, formula).forEach(words));
  }

  public Optional<RecordName> ownerOf(RecordName name, Fields fields) {
    return Index.nameAt(by, owner, name, fields);
  }
}
