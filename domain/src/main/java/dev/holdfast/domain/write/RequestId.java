package dev.holdfast.domain.write;

import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Text;

/** What makes a retry safe. It is private to its operator. */
public record RequestId(Operator operator, String value) {
  public static final int MAX_LENGTH = 128;

  public RequestId {
    Text.upTo(MAX_LENGTH, value);
  }
}
