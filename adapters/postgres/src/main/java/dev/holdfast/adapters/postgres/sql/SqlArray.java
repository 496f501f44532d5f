package dev.holdfast.adapters.postgres.sql;

import java.util.stream.Stream;

/**
 * An array parameter. MyBatis hashes every element of a bare array, for a cache that is off, and
 * does not look into this.
 */
public final class SqlArray {
  private final Object elements;

  SqlArray(Object elements) {
    this.elements = elements;
  }

  public static SqlArray of(Stream<String> texts) {
    return new SqlArray(texts.toArray(String[]::new));
  }

  Object elements() {
    return elements;
  }
}
