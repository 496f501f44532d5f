package dev.holdfast.client;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.google.type.Money;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Map;

/** Exact decimals to and from {@code google.type.Money}. Nothing is ever rounded. */
public final class Amounts {
  private static final int NANO_DIGITS = 9;
  private static final int LONG_DIGITS = 19;
  private static final Map<String, Integer> MINOR_DIGITS =
      Currency.getAvailableCurrencies().stream()
          .collect(
              toUnmodifiableMap(
                  Currency::getCurrencyCode,
                  currency -> Math.max(0, currency.getDefaultFractionDigits())));

  private Amounts() {}

  /** As in {@code of("597.50", "USD")}. */
  public static Money of(String amount, String currency) {
    return of(new BigDecimal(amount), currency);
  }

  /**
   * The service judges the currency, the sign and the minor unit.
   *
   * @throws IllegalArgumentException if {@code Money} cannot hold the amount exactly
   */
  public static Money of(BigDecimal amount, String currency) {
    BigDecimal exact = amount.stripTrailingZeros();
    if (exact.scale() > NANO_DIGITS) {
      throw new IllegalArgumentException("An amount has at most 9 decimal places.");
    }
    // Digits are counted first, because expanding 1E+999999999 would take minutes.
    if ((long) exact.precision() - exact.scale() > LONG_DIGITS
        || exact.toBigInteger().bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException("An amount is at most " + Long.MAX_VALUE + ".");
    }
    long units = exact.longValue();
    int nanos = exact.subtract(BigDecimal.valueOf(units)).movePointRight(NANO_DIGITS).intValue();
    return Money.newBuilder().setCurrencyCode(currency).setUnits(units).setNanos(nanos).build();
  }

  /** The amount with its currency's decimal places: 597.00 for dollars, 597 for yen. */
  public static BigDecimal decimal(Money money) {
    BigDecimal amount =
        BigDecimal.valueOf(money.getUnits())
            .add(BigDecimal.valueOf(money.getNanos(), NANO_DIGITS))
            .stripTrailingZeros();
    return amount.setScale(
        Math.max(amount.scale(), MINOR_DIGITS.getOrDefault(money.getCurrencyCode(), 0)));
  }

  /** The amount raised, or lowered by a negative change, in its own currency. */
  public static Money plus(Money money, BigDecimal change) {
    return of(decimal(money).add(change), money.getCurrencyCode());
  }

  /** As in "597.00 USD", which is how the service writes an amount in a conflict. */
  public static String format(Money money) {
    return decimal(money).toPlainString() + " " + money.getCurrencyCode();
  }
}
