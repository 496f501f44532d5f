package dev.holdfast.domain.journal.audit;

/**
 * A record that disagrees with its evidence.
 *
 * @param name as stored, which a write that went round the commit layer may have misspelt
 */
public record Finding(String name, long version, Problem problem, String description) {
  /** The ways of disagreeing. */
  public enum Problem {
    ROW_CHANGED,
    ROW_INSERTED,
    ROW_DELETED,
    VERSION_MISSING,
    REVISION_CHANGED,
    VERDICT_WRONG,
    LINKS_WRONG,
    KEY_MISSING,
    KEY_STRAY,
    KEY_DUPLICATED,
    REFERENCE_BROKEN,
    TOTAL_WRONG
  }
}
