package dev.holdfast.adapters.cli.spreadsheet.cell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellDamageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Zoë Müller       | ZoÃ« MÃ¼ller     | wrong encoding
          Москва           | РњРѕСЃРєРІР°     | wrong encoding
          東京             | æ?±äº¬           | wrong encoding
          東京             | ??               | lacks its characters
          Łódź             | ?ód?             | lacks its characters
          a😀              | a?               | lacks its characters
          a😀              | a??              | lacks its characters
          007              | 7                | a number
          1.10             | 1.1              | a number
          250.000          | 250000           | a number
          1E5              | 1,00E+05         | a number
          4000123412341234 | 4.00012E+15      | a number
          4000123412341234 | 4000123412341230 | a number
          +4930123         | 4930123          | a number
          (5)              | -5               | a number
          5-               | -5               | a number
          50%              | 50,00 %          | a number
          3. März          | 03.03.27         | a date
          3-4              | 04-Mar           | a date
          1/2              | 01/02/27         | a date
          MAR1             | 1-Mar            | a date
          1.2.2026         | 01.02.26         | a date
          2026-01-05       | 1/5/2026         | a date
          9:30 pm          | 21:30:00         | a time
          9:30             | 09:30:00 AM      | a time
          wahr             | WAHR             | truth value
          =1+1             | 2                | formula
          +49-30-1234      | -1215            | formula
          -x               | #NAME?           | formula
          +49 30           | Err:509          | formula
          007              | '007             | only a CSV file needs
          '007             | 007              | without its apostrophe
          """)
  void whatASpreadsheetMakesOfTextIsDamage(String stored, String read, String cause) {
    assertThat(toText(stored, read)).contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Müller           | Möller
          Zoë              | Zoe
          東京             | 大阪
          Who              | Wh?
          007              | 008
          007              | 8
          1.10             | 110
          42               | 42.0
          4000123412341234 | 4000123412341235
          2026-01-05       | 2026-05-01
          2026-01-05       | 2/6/2026
          3 May            | 3 June
          10:00            | 10:30
          true             | false
          +49 30 1234      | +49 30 1235
          +1-555-0100      | 5550100
          Unit 4; Mill     | Unit 4
          """)
  void anEditIsNot(String stored, String read) {
    assertThat(toText(stored, read)).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "250.000, 250000.000, thousands",
    "123456789012345.67, 123456789012346.00, rounded",
    "123456789.12, 123456789.10, rounded",
    "1234567890.12, 1234567890.00, rounded",
    "250.00, 250000.00,",
    "250.00, 25000.00,",
    "250.000, 250.00,",
    "12.49, 12.50,",
    "123456789012345.67, 123456789012345.68,",
    "123456789.12, 123000000.00,",
  })
  void anAmountIsDamagedOnlyInASpreadsheetsOwnWays(String stored, String read, String cause) {
    String found = NumberDamage.toAmount(stored, read);
    if (cause == null) {
      assertThat(found).isNull();
    } else {
      assertThat(found).contains(cause);
    }
  }

  @Test
  void aCellThatIsKnownToBeTextWasTypedAsItStands() {
    assertThat(CellDamage.of(Cell.text("007"), Cell.text("7"), Cell.text("7"), Cell.BLANK))
        .isNull();
  }

  private static String toText(String stored, String read) {
    Cell written = new Cell(read, Cell.Content.UNTYPED);
    return CellDamage.of(Cell.text(stored), Cell.text(read), written, Cell.BLANK);
  }
}
