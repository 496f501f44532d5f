package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.reservation.Grant;
import dev.holdfast.domain.state.RecordView;
import org.jspecify.annotations.Nullable;

/**
 * What an accepted write did.
 *
 * @param clearedFields how many fields lost their value
 * @param grant the reservation that was granted, renewed or broken
 */
public record Result(
    Verdict verdict, RecordView record, int clearedFields, @Nullable Grant grant) {}
