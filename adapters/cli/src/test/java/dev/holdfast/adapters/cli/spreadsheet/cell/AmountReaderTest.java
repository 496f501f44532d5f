package dev.holdfast.adapters.cli.spreadsheet.cell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Currency;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmountReaderTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1234.50      | USD | , |       | 1234.5
          1234,5       | EUR | ; |       | 1234.5
          1,234.50     | USD | , |       | 1234.5
          1.234,50     | EUR | ; |       | 1234.5
          1 234,50     | EUR | ; |       | 1234.5
          1\u202F234   | EUR | ; |       | 1234
          1'234.50     | CHF | ; |       | 1234.5
          1.234.567    | EUR | ; |       | 1234567
          12,34,567.00 | INR | , |       | 1234567
          .5           | USD | , |       | 0.5
          0.500        | USD | , |       | 0.5
          1234.500     | USD | , |       | 1234.5
          $1,234.50    | CAD | , |       | 1234.5
          12,50 €      | EUR | ; |       | 12.5
          usd 12       | USD | , |       | 12
          -$5          | USD | , |       | -5
          (5.00)       | USD | , |       | -5
          1.234        | KWD | , |       | 1.234
          1,234        | JPY | , |       | 1234
          1.234        | EUR | ; | COMMA | 1234
          1,234        | USD | , | POINT | 1234
          1,234        | KWD | ; | COMMA | 1.234
          1.234        | KWD | , | COMMA | 1234
          """)
  void anAmountWithOneMeaningIsRead(
      String cell, Currency currency, char separator, DecimalMark mark, String amount) {
    assertThat(new AmountReader(mark, separator == ',').read(cell, false, currency))
        .isEqualByComparingTo(amount);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1.234     | USD | , |       | ambiguous
          1,234     | USD | , |       | ambiguous
          5.000     | EUR | ; |       | ambiguous
          5.000     | JPY | , |       | ambiguous
          1,234     | KWD | , |       | ambiguous
          1.234     | KWD | ; |       | ambiguous
          1.234     | USD | , | POINT | more decimals
          0.125     | USD | , |       | more decimals
          1.5       | JPY | , |       | more decimals
          12,50     | USD | , | POINT | not an amount
          12.50     | EUR | ; | COMMA | not an amount
          1,23.50   | USD | , |       | not an amount
          1.2.3     | USD | , |       | not an amount
          12 50     | USD | , |       | not an amount
          1,234 567 | USD | , |       | not an amount
          1.2E+11   | USD | , |       | digits may have been lost
          .         | USD | , |       | not an amount
          NaN       | USD | , |       | not an amount
          5k        | USD | , |       | not an amount in USD
          €5        | USD | , |       | not an amount in USD
          5-        | USD | , |       | minus in front
          --5       | USD | , |       | not an amount
          """)
  void anyOtherIsRefusedWithItsCause(
      String cell, Currency currency, char separator, DecimalMark mark, String cause) {
    assertThatThrownBy(() -> new AmountReader(mark, separator == ',').read(cell, false, currency))
        .isInstanceOf(BadCellException.class)
        .hasMessageContaining(cause);
  }
}
