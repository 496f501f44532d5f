package dev.holdfast.application.port;

import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.write.RequestId;

/**
 * What a transaction can lock: a record's name, with or without a row, a request id, or an index's
 * key.
 */
public record LockKey(String text) implements Comparable<LockKey> {
  public static LockKey of(RecordName name) {
    return new LockKey(name.value());
  }

  /** No name starts with "#", and the length keeps the operator and the id apart. */
  public static LockKey of(RequestId id) {
    String operator = id.operator().name();
    return new LockKey("#" + operator.length() + ":" + operator + id.value());
  }

  public static LockKey of(IndexKey key) {
    return new LockKey("#key " + key.digest());
  }

  @Override
  public int compareTo(LockKey other) {
    return text.compareTo(other.text);
  }
}
