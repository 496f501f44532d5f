package dev.holdfast.adapters.cli.spreadsheet.cell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextCellTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "=1+1",
        "+55 12 3923",
        "-1",
        "@home",
        " =cmd",
        "\tx",
        "\rx",
        "\uFF1DA1",
        "#N/A",
        "007",
        "12345678901234567890",
        "123456789012",
        "1E5",
        "1.10",
        "1-2",
        "3/4",
        "2026-01-05",
        "MAR1",
        "5 January",
        "9:30 pm",
        "50%",
        "$5",
        "(5)",
        "TRUE",
        "wahr",
        "3. März",
        "Mo 3. Mrz 27",
        "3 de marzo",
        "2027年3月3日",
        "5 EUR",
        "'t Hooft",
        "",
        " "
      })
  void whatASpreadsheetWouldRunOrAlterIsMarked(String text) {
    assertThat(TextCell.write(text)).isEqualTo("'" + text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Ann",
        "42",
        "0",
        "12 Market Street",
        "H2G 1A7",
        "a=b",
        "May",
        "Customer 5",
        "Unit 4",
        " Ann "
      })
  void ordinaryTextIsLeftAlone(String text) {
    assertThat(TextCell.write(text)).isEqualTo(text);
  }

  @Test
  void noFormulaStartsWhereASpreadsheetMightSplitACell() {
    assertThat(TextCell.write("Ann;=1+1;")).isEqualTo("Ann;'=1+1;");
    assertThat(TextCell.write("a\t@b\n -c;\"+d")).isEqualTo("a\t'@b\n' -c;'\"+d");
    assertThat(TextCell.write("Unit 4; Mill Lane")).isEqualTo("Unit 4; Mill Lane");
  }

  @Test
  void aTypedApostropheStaysUnlessItMarksANumberOrAFormula() {
    assertThat(TextCell.read("'s-Hertogenbosch")).isEqualTo("'s-Hertogenbosch");
    assertThat(TextCell.read("'42")).isEqualTo("42");
  }

  @Test
  void anyTextIsReadAsItWasWritten() {
    Random random = new Random(5);
    String alphabet = "''=+- \t\n01e.aT;\"";
    for (int round = 0; round < 20_000; round++) {
      String text =
          random
              .ints(random.nextInt(6), 0, alphabet.length())
              .mapToObj(i -> alphabet.substring(i, i + 1))
              .collect(Collectors.joining());
      assertThat(TextCell.read(TextCell.write(text))).isEqualTo(text);
    }
  }

  @Test
  void theLongestValueDoesNotExhaustTheStack() {
    assertThat(TextCell.write("1e".repeat(8_000))).startsWith("'");
  }
}
