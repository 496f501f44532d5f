package dev.holdfast.adapters.postgres.format;

import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;

/** Times as PostgreSQL counts them, from 1970: cheaper to write and read than text. */
public final class Micros {
  private Micros() {}

  public static long of(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.get(ChronoField.MICRO_OF_SECOND);
  }

  static Instant toInstant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
