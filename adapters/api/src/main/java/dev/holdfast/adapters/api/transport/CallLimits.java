package dev.holdfast.adapters.api.transport;

import dev.holdfast.application.concurrent.FairShare;

/**
 * What calls may hold. Each figure is for a lone holder, and a quarter more is kept for the others.
 * They are sized for a 256 MiB heap, in which a request is copied several times on its way to SQL,
 * and for 128 MiB of direct memory, in which replies wait until they are read.
 *
 * @param streams apart from the calls, which they would otherwise crowd out
 * @param pages bytes of unread replies to reads
 * @param results bytes of unread replies to writes
 */
record CallLimits(
    FairShare calls, FairShare streams, FairShare requests, FairShare pages, FairShare results) {

  /** The other half of a caller's results is for the writes that it has under way. */
  private static final int MOST_UNREAD_BEFORE_A_WRITE = 12 << 20;

  /** For calls with a token, whose holder is the token's subject. */
  static CallLimits ofCallers() {
    return new CallLimits(
        new FairShare(4096),
        new FairShare(640),
        new FairShare(16 << 20),
        new FairShare(20 << 20),
        new FairShare(2 * MOST_UNREAD_BEFORE_A_WRITE));
  }

  /**
   * For health and reflection, whose holder is the connection. Anybody can open more of those, so
   * each is assured of a few calls, and a probe is answered whatever the others hold.
   */
  static CallLimits ofStrangers() {
    FairShare bytes = new FairShare(1 << 20);
    return new CallLimits(new FairShare(1024, 4), new FairShare(128, 4), bytes, bytes, bytes);
  }

  /**
   * A write cannot be refused once it is saved, so a caller that does not read is refused before.
   */
  boolean mayWrite(Object holder) {
    return results.heldBy(holder) <= MOST_UNREAD_BEFORE_A_WRITE;
  }
}
