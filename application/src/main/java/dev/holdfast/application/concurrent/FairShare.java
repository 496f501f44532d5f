package dev.holdfast.application.concurrent;

import java.util.HashMap;
import java.util.Map;

/**
 * Divides something scarce, such as calls, bytes or threads, so that no holder can take it all. A
 * holder may have up to four times what it leaves free, and one that has nothing may take what is
 * left. So with 500 for a lone holder there are 625 in all, and a second can have 100 of them.
 * Nobody waits.
 */
public final class FairShare {
  private static final int HELD_PER_FREE = 4;

  private final long mostForOne;
  private final long assured;
  private final long total;
  private final Map<Object, Long> held = new HashMap<>();
  private long used;

  public FairShare(long mostForOne) {
    this(mostForOne, 0);
  }

  /** For holders that cost nothing to multiply: each has the assured amount even past the total. */
  public FairShare(long mostForOne, long assured) {
    this.mostForOne = mostForOne;
    this.assured = assured;
    total = mostForOne + (mostForOne + HELD_PER_FREE - 1) / HELD_PER_FREE;
  }

  /** An empty portion. Those of equal holders count together. */
  public Portion portionFor(Object holder) {
    return new Portion(holder);
  }

  public synchronized long used() {
    return used;
  }

  public synchronized long heldBy(Object holder) {
    return held.getOrDefault(holder, 0L);
  }

  public synchronized boolean hasRoom(Object holder, long amount) {
    long has = heldBy(holder);
    long wants = has + amount;
    long left = total - used - amount;
    return wants <= assured
        || (left >= 0 && wants <= mostForOne && (has == 0 || wants <= HELD_PER_FREE * left));
  }

  private void add(Object holder, long amount) {
    used += amount;
    held.merge(holder, amount, (has, more) -> has + more == 0 ? null : has + more);
  }

  /** What a holder has taken for one piece of work. */
  public final class Portion {
    private final Object holder;
    private volatile long taken;

    private Portion(Object holder) {
      this.holder = holder;
    }

    /** Takes the amount if there is room for it, and otherwise nothing. */
    public boolean tryTake(long amount) {
      if (amount == 0) {
        return true;
      }
      synchronized (FairShare.this) {
        if (!hasRoom(holder, amount)) {
          return false;
        }
        add(holder, amount);
        taken = taken + amount;
        return true;
      }
    }

    /** Gives back all that it has, which may be nothing. */
    public void giveBack() {
      if (taken == 0) {
        return;
      }
      synchronized (FairShare.this) {
        if (taken > 0) {
          add(holder, -taken);
          taken = 0;
        }
      }
    }
  }
}
