package dev.holdfast.domain.customer;

import dev.holdfast.domain.record.Text;

/** What people call a customer. */
public record DisplayName(String value) {
  public static final int MAX_LENGTH = 256;

  public DisplayName {
    Text.required(MAX_LENGTH, value);
  }
}
