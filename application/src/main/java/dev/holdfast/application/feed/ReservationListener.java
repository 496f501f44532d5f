package dev.holdfast.application.feed;

import dev.holdfast.application.port.Cursor;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.reservation.ReservationView;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A watcher within the service, which only wants waking. In doubt, it is woken. */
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
