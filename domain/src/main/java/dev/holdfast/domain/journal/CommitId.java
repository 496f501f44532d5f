package dev.holdfast.domain.journal;

/** A unit of work's place in its group. */
public record CommitId(long group, int unit) {
  @Override
  public String toString() {
    return group + "-" + unit;
  }
}
