package dev.holdfast.domain.journal;

import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.write.Fingerprint;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One row of the journal: a decision, which may also be a revision and part of a receipt.
 *
 * @param revision of the record after the decision, new or not; null if there is no record
 */
public record JournalEntry(
    Decision decision, @Nullable Revision revision, @Nullable ReceiptPart receipt) {

  /** The revision, if this decision made it. */
  public Optional<Revision> newRevision() {
    return Optional.ofNullable(decision.newVersion().isNone() ? null : revision);
  }

  /** Which of a successful request's records this is. */
  public record ReceiptPart(Fingerprint fingerprint, int index) {}
}
