package dev.holdfast.domain.reservation;

/** What a request showed for its right to a record. It stands in the journal for the token. */
public enum Credential {
  NONE,
  /** The token of the record's latest reservation, from its holder. */
  TOKEN,
  /** Any other token. */
  STALE_TOKEN,
  /** The holder, asking to take the reservation over. */
  HOLDER,
  /** The first place in the queue. */
  TURN,
  /** The fence of the record's latest reservation. */
  FENCE
}
