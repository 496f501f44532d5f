package dev.holdfast.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.type.Money;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmountsTest {
  @ParameterizedTest
  @CsvSource({
    "597, USD, 597, 0, 597.00 USD",
    "0.000, USD, 0, 0, 0.00 USD",
    "1.5, KWD, 1, 500000000, 1.500 KWD",
    "1E+3, JPY, 1000, 0, 1000 JPY",
    "-1.75, EUR, -1, -750000000, -1.75 EUR",
    "0.000000001, USD, 0, 1, 0.000000001 USD",
    "9223372036854775807.99, USD, 9223372036854775807, 990000000, 9223372036854775807.99 USD",
  })
  void anAmountGoesThereAndBackExactly(
      String amount, String currency, long units, int nanos, String text) {
    Money money = Amounts.of(amount, currency);

    assertThat(money.getUnits()).isEqualTo(units);
    assertThat(money.getNanos()).isEqualTo(nanos);
    assertThat(Amounts.format(money)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.0000000001", "9223372036854775808", "1E+999999999", "1E-999999999"})
  void anAmountThatDoesNotFitIsRefusedRatherThanRounded(String amount) {
    assertThatIllegalArgumentException().isThrownBy(() -> Amounts.of(amount, "USD"));
  }
}
