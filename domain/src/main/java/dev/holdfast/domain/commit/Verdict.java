package dev.holdfast.domain.commit;

/** The outcome of a request for one record. */
public enum Verdict {
  SAVED,
  MERGED,
  UNCHANGED,
  REPLAYED,
  CONFLICT,
  LOCKED,
  BUSY,
  REJECTED,
  RESERVED,
  REVIVED,
  RELEASED,
  EXPIRED,
  BROKEN,
  SKIPPED
}
