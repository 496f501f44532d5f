package dev.holdfast.application.memory;

import dev.holdfast.application.port.LockKey;
import dev.holdfast.application.port.OutageException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Which transaction has each lock. */
final class MemoryLocks {
  private final Map<LockKey, Object> owners = new HashMap<>();

  synchronized boolean tryLock(LockKey key, Object owner) {
    return owners.computeIfAbsent(key, free -> owner).equals(owner);
  }

  synchronized boolean await(Set<LockKey> keys, Duration patience, Object owner) {
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      while (!keys.stream().allMatch(key -> tryLock(key, owner))) {
        if (System.nanoTime() - deadline > 0) {
          return false;
        }
        wait(10);
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new OutageException(OutageException.Outage.DATABASE_UNAVAILABLE);
    }
  }

  synchronized void unlock(Object owner) {
    owners.values().removeIf(owner::equals);
    notifyAll();
  }
}
