package dev.holdfast.domain.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoneyTest {
  @ParameterizedTest
  @CsvSource({
    "597, USD, 597.00 USD",
    "5.100, USD, 5.10 USD",
    "1E+3, JPY, 1000 JPY",
    "0.001, KWD, 0.001 KWD"
  })
  void equalAmountsAreStoredAlike(BigDecimal amount, String currency, String stored) {
    Money money = Money.of(amount, currency);

    assertThat(money).hasToString(stored).isEqualTo(Money.parse(stored));
  }

  @ParameterizedTest
  @CsvSource({
    "0.001, USD, 2 decimals",
    "0.5, JPY, 0 decimals",
    "1, usd, ISO 4217",
    "1, XXX, ISO 4217",
    "1, '', ISO 4217"
  })
  void whatNobodyCanPayIsRefused(BigDecimal amount, String currency, String problem) {
    assertThatThrownBy(() -> Money.of(amount, currency)).hasMessageContaining(problem);
  }

  @Test
  void aStoredCurrencyThatThisJdkDoesNotKnowStillReads() {
    assertThat(Money.parse("1.50 QQQ").currency()).isEqualTo("QQQ");
  }

  @Test
  void aLimitOrAPriceIsNeverNegative() {
    assertThatThrownBy(() -> Money.parseZeroOrMore("-0.01 USD")).hasMessageContaining("negative");
  }
}
