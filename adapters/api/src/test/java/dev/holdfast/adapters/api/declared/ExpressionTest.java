package dev.holdfast.adapters.api.declared;

import static dev.holdfast.adapters.api.declared.Declarations.fields;
import static dev.holdfast.adapters.api.declared.Declarations.judge;
import static dev.holdfast.adapters.api.declared.Declarations.problemsOf;
import static dev.holdfast.adapters.api.declared.Declarations.thing;
import static dev.holdfast.adapters.api.declared.Declarations.thingWith;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Rule;
import dev.holdfast.domain.record.Fields;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The timeout only ends a test that would never finish. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExpressionTest {
  private static final String FIELDS =
      """
      google.type.Money usd = 3; google.type.Money more = 4; google.type.Money eur = 5;
      google.type.Money none = 6; optional string text = 7; repeated int64 numbers = 8;
      map<string, string> labels = 9; optional uint32 large = 10; repeated uint64 larges = 11;
      google.protobuf.Timestamp due = 12; optional Size size = 13; map<uint32, uint32> pairs = 14;
      enum Size { SMALL = 0; BIG = 1; }
      """;
  private static final Fields RECORD =
      fields(
          "usd",
          "0.10 USD",
          "more",
          "-0.30 USD",
          "eur",
          "0.10 EUR",
          "text",
          "secret",
          "numbers",
          "[1,2,3]",
          "labels.a",
          "b",
          "large",
          "4000000000",
          "larges",
          "[\"18446744073709551615\"]",
          "due",
          "2020-01-01T00:00:00Z",
          "size",
          "BIG",
          "pairs.4000000000",
          "4000000000");
  private static final String TEN = "[0,1,2,3,4,5,6,7,8,9]";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "this.usd + this.usd + this.usd + this.more == this.none",
        "this.usd * -3 == this.more && -3 * this.usd == this.more && this.usd != this.more",
        "this.none - this.usd < this.none && this.more <= this.more && this.eur > this.none",
        "this.usd >= google.type.Money{currency_code: 'USD', nanos: 100000000}",
        "sum([this.usd, this.none, this.more]) == this.usd * -2 && sum(this.numbers) == 6",
        "this.numbers.filter(n, n > 1) == [2, 3] && this.numbers.map(n, n > 2, n * 2) == [6]",
        "this.numbers.map(a, this.numbers.filter(b, b < a)) == [[], [1], [1, 2]]",
        "this.text.matches('^s.c') && !matches(this.text, 'x') && this.text.contains('cre')",
        "this.text.upperAscii().substring(0, 2) == 'SE' && this.labels.a == 'b'",
        "this.large == 4000000000u",
        "this.larges[0] > 1u && this.larges.all(n, n == 18446744073709551615u)",
        "this.pairs[4000000000u] == 4000000000u",
        "this.due < timestamp('2021-01-01T00:00:00Z') && this.size == Thing.Size.BIG",
        "creating && old == Thing{} && operator == 'alice' && roles == [] && !has(old.usd)"
      })
  void holds(String expression) {
    assertThat(judge(ruled(expression), null, RECORD)).isEqualTo("ok");
    assertThat(judge(ruled("!(" + expression + ")"), null, RECORD)).startsWith("RULE R:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          this.usd == this.eur => it met amounts in two currencies
          this.usd < google.type.Money{units: 1} => it met an amount without a currency
          this.usd * 9223372036854775807 * 100 > this.usd => a number grew too large
          sum([9223372036854775807, 1]) > 0 => a number grew too large
          this.labels[this.text] == '' => it read a key that a map lacks
          this.numbers[7] == 0 => it read past the end of a list
          int(this.text) == 0 => it could not convert a value
          1 / (this.numbers[0] - 1) == 0 => it divided by zero
          this.text.substring(9) == '' => it gave a function a value that the function does not take
          """)
  void aFailureGivesItsCauseAndNoValue(String expression, String cause) {
    assertThat(judge(ruled(expression), null, RECORD))
        .isEqualTo("RULE EXPRESSION_FAILED: the rule R failed: " + cause);
  }

  @Test
  void aRuleListsTheFieldsThatItReads() {
    assertThat(readBy("has(this.usd) && this.labels.all(k, this.labels[k] != '')"))
        .containsExactlyInAnyOrder("usd", "labels");
    assertThat(readBy("[this].all(t, has(t.usd))")).hasSize(12);
    assertThat(readBy("has(.this.usd)")).containsExactly("usd");
    assertThat(readBy("has(this.usd) || operator == 'bob'")).isNull();
  }

  static Stream<String> tooMuchWork() {
    String doubled = "[this.text]" + ".map(x, x+x+x+x+x+x+x+x+x+x)".repeat(9);
    return Stream.of(
        doubled + " != []",
        doubled + " != [] || true",
        "[this.numbers]" + ".map(x, x+x+x+x+x+x+x+x+x+x)".repeat(9) + " != []",
        "[1]" + ".map(x, [x,x,x,x,x,x,x,x,x,x])".repeat(9) + " != []",
        (TEN + ".all(x, ").repeat(9) + "true" + ")".repeat(9),
        (TEN + ".all(x, ").repeat(9) + "1 / 0 == 1" + ")".repeat(9),
        (TEN + ".all(x, ").repeat(3) + "1 / 0 == 1 || true" + ")".repeat(3),
        (TEN + ".all(x, ").repeat(3) + "has(this.labels.a)" + ")".repeat(3),
        "[{'a': 1, 'b': this.text}].all(m, "
            + (TEN + ".all(x, ").repeat(3)
            + "m.a == 1"
            + ")".repeat(4),
        "this.text.contains(this.text.substring(100000) + 'b')",
        "this.text.matches('(a?){400}b')");
  }

  @ParameterizedTest
  @MethodSource
  void tooMuchWork(String expression) {
    Fields large =
        fields("text", "a".repeat(200_000), "numbers", "[1,2,3]", "labels.a", "b".repeat(20_000));

    assertThat(judge(ruled(expression), null, large)).endsWith("it passed its work limit");
  }

  @Test
  void aLargeRecordDoesNotMakeItsSmallFieldsCostly() {
    Fields large = fields("text", "a".repeat(200_000), "labels.a", "b");
    String often =
        (TEN + ".all(x, ").repeat(3)
            + "has(this.text) && this.labels.a == 'b' && this.large == 0u"
            + ")".repeat(3);

    assertThat(judge(ruled(often), null, large)).isEqualTo("ok");
  }

  static Stream<String> tooMuchToCompile() {
    return Stream.of(
        "true" + " ".repeat(2_000),
        "(".repeat(900) + "true" + ")".repeat(900),
        "1" + "+1".repeat(900) + " > 0",
        "dyn(1)" + ".a".repeat(900) + " > 0",
        "[1]" + ".map(x, {{x: x}: {{x: x}: {x: x}}})".repeat(10) + " != []",
        "[1]" + ".map(x, [x])".repeat(11) + " != []",
        IntStream.rangeClosed(0, 8)
                .mapToObj(n -> "[].all(v" + n + ", ")
                .collect(Collectors.joining())
            + IntStream.rangeClosed(0, 7)
                .mapToObj(n -> "v" + (n + 1) + ("[v" + n + "]").repeat(9) + " == v" + n)
                .collect(Collectors.joining(" && "))
            + ")".repeat(9),
        "this.text.matches(this.text)",
        "this.text.matches('((a{1000}){1000}){1000}')",
        "this.text.matches('(a{60}){60}')",
        "this.text.matches('(?i)\u1c80')",
        "this.text.replace('', this.text) != ''");
  }

  @ParameterizedTest
  @MethodSource
  void tooMuchToCompile(String expression) {
    assertThat(problemsOf(thingWith(rule(expression), FIELDS)))
        .singleElement()
        .asString()
        .startsWith("bank.proto:1: bank.v1.Thing: rule R: ");
  }

  private static Set<String> readBy(String expression) {
    List<Rule> rules = ruled(expression).rules();
    return rules.get(rules.size() - 1).fields();
  }

  private static Kind ruled(String expression) {
    return thing(rule(expression), FIELDS);
  }

  private static String rule(String expression) {
    return "rules: {id: 'R' expression: \"" + expression + "\"}";
  }
}
