package dev.holdfast.adapters.api.declared;

import static dev.holdfast.adapters.api.declared.Declarations.ALICE;
import static dev.holdfast.adapters.api.declared.Declarations.fields;
import static dev.holdfast.adapters.api.declared.Declarations.judge;
import static dev.holdfast.adapters.api.declared.Declarations.thing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Proposal;
import dev.holdfast.domain.record.Fields;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The timeout only ends a test that would never finish. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConstraintsTest {
  private static final Kind KIND =
      thing(
          "",
          """
          option (buf.validate.message).cel = {id: "order" message: "low is above high" expression: "this.low <= this.high"};
          option (buf.validate.message).oneof = {fields: ["low", "exact"]};
          optional string code = 3 [(buf.validate.field).string.pattern = "^[A-Z]{3}$"];
          optional string email = 4 [(buf.validate.field).string.email = true];
          optional int32 low = 5;
          optional int32 high = 6;
          optional int32 exact = 7;
          repeated Line lines = 8;
          map<string, uint32> stock = 9 [(buf.validate.field).map = {
            keys: {cel_expression: "this != 'x'"} values: {cel: {id: "even" expression: "this % 2u == 0u ? '' : 'is odd'"}}}];
          repeated string tags = 10 [(buf.validate.field).repeated.items = {ignore: IGNORE_IF_ZERO_VALUE cel_expression: "size(this) > 1"}];
          google.protobuf.Timestamp born = 11 [(buf.validate.field).cel_expression = "this < now"];
          message Line {
            option (buf.validate.message).cel = {id: "paid" message: "is free" expression: "this.price > google.type.Money{}"};
            string item = 1 [(buf.validate.field).required = true];
            google.type.Money price = 2;
          }
          """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          code      | ABC                               | ok
          code      | abc                               | FIELD code:
          email     | nobody                            | FIELD email:
          low       | 1                                 | FIELD : low is above high
          lines     | [{"item":"a","price":"1.00 USD"}] | ok
          lines     | [{"price":"1.00 USD"}]            | FIELD lines[0].item:
          lines     | [{"item":"a"}]                    | FIELD lines[0]: is free
          stock.a   | 4000000000                        | ok
          stock.a   | 3                                 | FIELD stock[a]: is odd
          stock.x   | 2                                 | FIELD stock[x]: must meet this != 'x'
          tags      | ["","ab"]                         | ok
          tags      | ["","a"]                          | FIELD tags[1]:
          born      | 1980-02-28T00:00:00Z              | ok
          born      | 9999-02-28T00:00:00Z              | FIELD born:
          """)
  void aViolationHasItsPath(String path, String value, String verdict) {
    assertThat(judge(KIND, null, fields(path, value))).startsWith(verdict);
  }

  @Test
  void oneofsAreChecked() {
    Kind kind =
        thing(
            "",
            """
            option (buf.validate.message).oneof = {fields: ["c", "d"] required: true};
            oneof way { option (buf.validate.oneof).required = true; string a = 3; string b = 4; }
            optional string c = 5; optional string d = 6;
            """);

    assertThat(judge(kind, null, fields("a", "", "c", "x"))).isEqualTo("ok");
    assertThat(judge(kind, null, fields("c", "x"))).startsWith("FIELD way:");
    assertThat(judge(kind, null, fields("a", ""))).startsWith("FIELD :").contains("c, d");
    assertThat(judge(kind, null, fields("a", "", "c", "x", "d", "x")))
        .startsWith("FIELD :")
        .contains("c, d");
  }

  @Test
  void aStoredValueThatBreaksANewerConstraintBlocksOnlyItsOwnChange() {
    Fields stored = fields("code", "old", "low", "1");

    assertThat(judge(KIND, stored, fields("code", "old", "low", "1", "email", "a@example.com")))
        .isEqualTo("ok");
    assertThat(judge(KIND, stored, fields("code", "old", "low", "1", "email", "a")))
        .startsWith("FIELD email");
    assertThat(judge(KIND, stored, fields("code", "new", "low", "1"))).startsWith("FIELD code");
    assertThat(judge(KIND, stored, fields("code", "old", "low", "2")))
        .endsWith("low is above high");
    assertThat(
            KIND.rules().stream()
                .filter(rule -> rule.fields() != null)
                .flatMap(
                    rule ->
                        rule
                            .test()
                            .apply(new Proposal(null, stored, ALICE, new Budget()))
                            .stream()))
        .hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "string.pattern = '(a?){400}b'",
        "cel_expression = \"this.matches('(a?){400}b')\"",
        "cel_expression = \"[this].map(x, x+x+x+x).map(x, x+x+x+x).map(x, x+x+x+x).map(x, x+x+x+x)"
            + ".map(x, x+x+x+x).map(x, x+x+x+x).map(x, x+x+x+x).map(x, x+x+x+x) != []\""
      })
  void aConstraintHasAWorkLimit(String constraint) {
    Kind kind = thing("", "optional string text = 3 [(buf.validate.field)." + constraint + "];");

    assertThat(judge(kind, null, fields("text", "a".repeat(200_000))))
        .endsWith("it passed its work limit");
  }

  @Test
  void anOrdinaryPatternIsWithinTheLimit() {
    Kind kind =
        thing(
            "",
            "optional string text = 3 [(buf.validate.field).string.pattern = '(?i)^[a-z]{1,1000}$'];");

    assertThat(judge(kind, null, fields("text", "a".repeat(1_000)))).isEqualTo("ok");
  }

  @Test
  void violationsCannotFillTheHeap() {
    String required =
        IntStream.rangeClosed(1, 150)
            .mapToObj(
                n -> "string f%d = %d [(buf.validate.field).required = true];".formatted(n, n))
            .collect(Collectors.joining());
    Kind kind = thing("", "repeated Item items = 3; message Item {" + required + "}");

    assertThat(judge(kind, null, fields("items", "[" + "{},".repeat(50_000) + "{}]")))
        .endsWith("it passed its work limit");
  }
}
