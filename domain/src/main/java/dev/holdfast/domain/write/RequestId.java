package dev.holdfast.domain.write;

import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Text;

/** What makes a retry safe. It is private to its operator. */
public record RequestId(Operator operator, String value) {
  public RequestId {
    check(value);
  }

  public static String check(String value) {
    return Text.upTo(128, value);
  }
}
