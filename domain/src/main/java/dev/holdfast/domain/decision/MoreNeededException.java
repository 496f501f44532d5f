package dev.holdfast.domain.decision;

import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.record.RecordName;
import java.util.Set;

/**
 * A unit can be decided only once these records are locked, and these keys claimed and looked up.
 */
public final class MoreNeededException extends RuntimeException {
  public final transient Set<RecordName> names;
  public final transient Set<IndexKey> keys;

  MoreNeededException(Set<RecordName> names, Set<IndexKey> keys) {
    super(null, null, false, false);
    this.names = names;
    this.keys = keys;
  }
}
