package dev.holdfast.adapters.server;

import java.util.concurrent.atomic.AtomicLong;

/** How much of something may be in use at once. Nobody waits for it. */
final class Capacity {
  private final long limit;
  private final AtomicLong used = new AtomicLong();

  Capacity(long limit) {
    this.limit = limit;
  }

  /** Takes the amount even past the limit, and says whether it fitted. */
  boolean take(long amount) {
    return used.addAndGet(amount) <= limit;
  }

  void giveBack(long amount) {
    used.addAndGet(-amount);
  }

  long used() {
    return used.get();
  }
}
