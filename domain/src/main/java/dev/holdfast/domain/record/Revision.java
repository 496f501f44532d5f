package dev.holdfast.domain.record;

import java.time.Instant;

/** A record as it was at one version. */
public record Revision(
    RecordName name,
    Version version,
    Fields fields,
    boolean deleted,
    Instant createTime,
    Instant updateTime,
    Operator updatedBy) {

  public Key key() {
    return new Key(name, version);
  }

  /** Names one revision. */
  public record Key(RecordName name, Version version) {}
}
