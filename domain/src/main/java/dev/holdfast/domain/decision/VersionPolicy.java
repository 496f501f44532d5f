package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.Evidence;

/** Whether a record is still as the request's author saw it. */
final class VersionPolicy {
  private VersionPolicy() {}

  static boolean isStale(Evidence evidence) {
    boolean differs = !evidence.expected().equals(evidence.actual());
    return switch (evidence.action()) {
      case UPDATE, DELETE, RESTORE -> differs;
      case RELY -> differs && !(evidence.expected().isNone() && evidence.deleted());
      case RESERVE -> differs && !evidence.expected().isNone();
      case CREATE, RENEW, RELEASE, BREAK, EXPIRE, SKIP -> false;
    };
  }
}
