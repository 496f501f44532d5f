package dev.holdfast.application.feed;

import dev.holdfast.application.port.Cursor;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.reservation.ReservationView;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Wakes a waiting call when a reservation changes as it wants, and whenever the feed is in doubt.
 */
record ReservationListener(Predicate<ReservationView> awaited, Runnable action) implements Watcher {
  @Override
  public boolean isReady() {
    return true;
  }

  @Override
  public int send(List<JournalEntry> events, @Nullable Cursor cursor) {
    if (events.isEmpty()
        || events.stream().anyMatch(e -> awaited.test(e.decision().reservationAfter()))) {
      action.run();
    }
    return events.size();
  }

  @Override
  public void expire() {
    action.run();
  }

  @Override
  public void fail(Throwable failure) {
    action.run();
  }
}
