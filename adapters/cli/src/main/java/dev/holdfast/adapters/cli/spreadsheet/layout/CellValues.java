package dev.holdfast.adapters.cli.spreadsheet.layout;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import com.google.type.Date;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.adapters.cli.ValueText;
import dev.holdfast.adapters.cli.spreadsheet.cell.AmountReader;
import dev.holdfast.adapters.cli.spreadsheet.cell.BadCellException;
import dev.holdfast.client.Amounts;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a cell's text as a field's value, or throws {@link BadCellException}. */
final class CellValues {
  /** Gold and the test code have no minor unit, and are no currency to the service. */
  private static final Map<String, Currency> CURRENCIES =
      Currency.getAvailableCurrencies().stream()
          .filter(currency -> currency.getDefaultFractionDigits() >= 0)
          .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, Function.identity()));

  /** With the year first, no country reads it otherwise. A data frame adds midnight. */
  private static final Pattern DATE =
      Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:[ T]00:00(?::00)?)?");

  /** Programs write an offset as +01:00, +0100 or +01. */
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX][X]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final Pattern SCIENTIFIC =
      Pattern.compile("NaN|-?Infinity|-0\\.0|-?\\d(?:[.,]\\d{1,30})?[eE][-+]?\\d{1,3}");

  private CellValues() {}

  static Currency currency(String cell) {
    Currency currency = CURRENCIES.get(cell.toUpperCase(Locale.ROOT));
    if (currency == null) {
      throw new BadCellException("is not a currency code such as USD.");
    }
    return currency;
  }

  static Message money(FieldDescriptor field, BigDecimal amount, Currency currency) {
    try {
      return as(field, Amounts.of(amount, currency.getCurrencyCode()));
    } catch (IllegalArgumentException e) {
      throw new BadCellException("is too large.");
    }
  }

  static EnumValueDescriptor choice(String cell, EnumDescriptor type, boolean withZero) {
    List<String> names = new ArrayList<>();
    for (EnumValueDescriptor choice : type.getValues()) {
      if (withZero || choice.getNumber() != 0) {
        String name = FieldValues.shortName(choice);
        if (cell.equalsIgnoreCase(name) || cell.equalsIgnoreCase(choice.getName())) {
          return choice;
        }
        names.add(name);
      }
    }
    throw new BadCellException(
        "is not " + String.join(", ", names).replaceFirst(", (\\w+)$", " or $1") + ".");
  }

  static Object number(FieldDescriptor field, String cell, boolean isNumber, AmountReader reader) {
    if (field.getType() != FieldDescriptor.Type.DOUBLE
        && field.getType() != FieldDescriptor.Type.FLOAT) {
      return whole(field, reader.readWhole(cell, isNumber).toPlainString());
    }
    String text =
        SCIENTIFIC.matcher(cell).matches()
            ? cell.replace(',', '.')
            : reader.readFraction(cell, isNumber).toString();
    Number value =
        field.getType() == FieldDescriptor.Type.DOUBLE
            ? (Number) Double.valueOf(text)
            : (Number) Float.valueOf(text);
    if (Double.isInfinite(value.doubleValue()) && !text.endsWith("Infinity")) {
      throw new BadCellException("is too large.");
    }
    return value;
  }

  private static Object whole(FieldDescriptor field, String digits) {
    try {
      return switch (field.getType()) {
        case UINT32, FIXED32 -> Integer.parseUnsignedInt(digits);
        case UINT64, FIXED64 -> Long.parseUnsignedLong(digits);
        case INT32, SINT32, SFIXED32 -> Integer.parseInt(digits);
        default -> Long.parseLong(digits);
      };
    } catch (NumberFormatException e) {
      throw new BadCellException(
          "does not fit the type " + field.getType().name().toLowerCase(Locale.ROOT) + ".");
    }
  }

  /** A key that is not text. */
  static Object key(FieldDescriptor field, String text) {
    return switch (field.getJavaType()) {
      case BOOLEAN -> truth(text);
      case ENUM -> choice(text, field.getEnumType(), /* withZero= */ true);
      default -> whole(field, text);
    };
  }

  static boolean truth(String cell) {
    return switch (cell.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "1" -> true;
      case "false", "no", "0" -> false;
      default -> throw new BadCellException("is not true or false.");
    };
  }

  static ByteString bytes(String cell) {
    try {
      return ByteString.copyFrom(Base64.getDecoder().decode(cell.strip()));
    } catch (IllegalArgumentException e) {
      throw new BadCellException("is not base64.");
    }
  }

  static Message date(FieldDescriptor field, String cell) {
    Matcher parts = DATE.matcher(cell);
    if (!parts.matches()) {
      throw new BadCellException("is not a date such as 2027-03-24. Write the year first.");
    }
    try {
      LocalDate date =
          LocalDate.of(
              Integer.parseInt(parts.group(1)),
              Integer.parseInt(parts.group(2)),
              Integer.parseInt(parts.group(3)));
      return as(
          field,
          Date.newBuilder()
              .setYear(date.getYear())
              .setMonth(date.getMonthValue())
              .setDay(date.getDayOfMonth())
              .build());
    } catch (DateTimeException e) {
      throw new BadCellException("is not a day of the calendar.");
    }
  }

  static Message timestamp(FieldDescriptor field, String cell) {
    try {
      Instant time = OffsetDateTime.parse(cell.replaceFirst(" ", "T"), TIME).toInstant();
      return as(
          field,
          Timestamp.newBuilder()
              .setSeconds(time.getEpochSecond())
              .setNanos(time.getNano())
              .build());
    } catch (DateTimeException e) {
      throw new BadCellException("is not a time with its zone, such as 2027-03-24T09:30:00Z.");
    }
  }

  /** An empty list, or null, is no value. */
  static @Nullable Object json(FieldDescriptor field, String cell) {
    try {
      return ValueText.fromJson(field, cell).getAllFields().get(field);
    } catch (IllegalArgumentException e) {
      throw new BadCellException("is not JSON for this column: " + e.getMessage() + ".");
    }
  }

  /** A dynamic message may have its own descriptor of the type, and holds values of that alone. */
  private static Message as(FieldDescriptor field, Message value) {
    if (field.getMessageType().equals(value.getDescriptorForType())) {
      return value;
    }
    Message.Builder own = DynamicMessage.newBuilder(field.getMessageType());
    value
        .getAllFields()
        .forEach(
            (part, content) ->
                own.setField(field.getMessageType().findFieldByNumber(part.getNumber()), content));
    return own.build();
  }
}
