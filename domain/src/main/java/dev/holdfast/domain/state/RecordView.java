package dev.holdfast.domain.state;

import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.reservation.ReservationView;

/** A record as callers see it. No write accepts one, so what was read cannot simply be put back. */
public record RecordView(Revision revision, ReservationView reservationView) {}
