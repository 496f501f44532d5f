package dev.holdfast.domain.write;

import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import org.jspecify.annotations.Nullable;

/**
 * An author's right to change a record.
 *
 * @param seen the version that the author read
 * @param keepReservation whether the token stays good after the save
 */
public record Precondition(
    Version seen, @Nullable ReservationToken token, boolean keepReservation) {}
