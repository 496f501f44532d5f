package dev.holdfast.adapters.api.message;

import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Money;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;

/** Times, durations and amounts, to and from their standard messages. */
public final class WellKnown {
  private static final int MAX_NANOS = 999_999_999;
  private static final long YEAR_1 = -62_135_596_800L;
  private static final long YEAR_10000 = 253_402_300_800L;

  private WellKnown() {}

  public static Timestamp message(Instant time) {
    return Timestamp.newBuilder()
        .setSeconds(time.getEpochSecond())
        .setNanos(time.getNano())
        .build();
  }

  public static com.google.protobuf.Duration message(Duration duration) {
    return com.google.protobuf.Duration.newBuilder()
        .setSeconds(duration.toSeconds())
        .setNanos(duration.toNanosPart())
        .build();
  }

  public static com.google.type.Money message(Money money) {
    return com.google.type.Money.newBuilder()
        .setCurrencyCode(money.currency())
        .setUnits(money.amount().longValue())
        .setNanos(
            money
                .amount()
                .subtract(BigDecimal.valueOf(money.amount().longValue()))
                .movePointRight(9)
                .intValueExact())
        .build();
  }

  public static Instant time(Timestamp time) {
    long seconds = time.getSeconds();
    if (seconds < YEAR_1
        || seconds >= YEAR_10000
        || time.getNanos() < 0
        || time.getNanos() > MAX_NANOS) {
      throw new InvalidValueException("must be a time in the years 1 to 9999");
    }
    return Instant.ofEpochSecond(seconds, time.getNanos());
  }

  public static Duration duration(com.google.protobuf.Duration duration) {
    if (duration.getSeconds() < 0 || duration.getNanos() < 0 || duration.getNanos() > MAX_NANOS) {
      throw new InvalidValueException("must be a duration that is not negative");
    }
    return Duration.ofSeconds(duration.getSeconds(), duration.getNanos());
  }

  public static Money money(Message message) {
    com.google.type.Money money =
        message instanceof com.google.type.Money generated
            ? generated
            : com.google.type.Money.newBuilder().mergeFrom(message).build();
    if (Long.signum(money.getUnits()) * Integer.signum(money.getNanos()) < 0) {
      throw new InvalidValueException("must not be negative in only one of units and nanos");
    }
    if (Math.abs((long) money.getNanos()) > MAX_NANOS) {
      throw new InvalidValueException("must have nanos of at most " + MAX_NANOS);
    }
    return Money.of(
        BigDecimal.valueOf(money.getUnits()).add(BigDecimal.valueOf(money.getNanos(), 9)),
        money.getCurrencyCode());
  }
}
