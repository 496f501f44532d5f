package dev.holdfast.adapters.api.message;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import com.google.type.Date;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Money;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;

/** Times, dates, durations and amounts, to and from their standard messages. */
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

  static Date message(LocalDate date) {
    return Date.newBuilder()
        .setYear(date.getYear())
        .setMonth(date.getMonthValue())
        .setDay(date.getDayOfMonth())
        .build();
  }

  static LocalDate date(Message message) {
    Date date = as(Date.getDefaultInstance(), message);
    if (date.getYear() < 1
        || date.getYear() > 9999
        || date.getMonth() < 1
        || date.getMonth() > 12
        || !YearMonth.of(date.getYear(), date.getMonth()).isValidDay(date.getDay())) {
      throw new InvalidValueException("must be a day of the calendar in the years 1 to 9999");
    }
    return LocalDate.of(date.getYear(), date.getMonth(), date.getDay());
  }

  /** The same message for a declaration that has its own copy of the standard file. */
  static Message as(Descriptor type, Message message) {
    return type.equals(message.getDescriptorForType())
        ? message
        : as(DynamicMessage.getDefaultInstance(type), message);
  }

  /** The same message in the prototype's class. */
  @SuppressWarnings("unchecked") // A message's parser gives its own class.
  static <M extends Message> M as(M prototype, Message message) {
    try {
      return (M)
          (prototype.getClass() == message.getClass()
              ? message
              : prototype.getParserForType().parseFrom(message.toByteString()));
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException("two types of one name differ", e);
    }
  }

  public static Duration duration(com.google.protobuf.Duration duration) {
    if (duration.getSeconds() < 0 || duration.getNanos() < 0 || duration.getNanos() > MAX_NANOS) {
      throw new InvalidValueException("must be a duration that is not negative");
    }
    return Duration.ofSeconds(duration.getSeconds(), duration.getNanos());
  }

  public static Money money(Message message) {
    com.google.type.Money money = as(com.google.type.Money.getDefaultInstance(), message);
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
