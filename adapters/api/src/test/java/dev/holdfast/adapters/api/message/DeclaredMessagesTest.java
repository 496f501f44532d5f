package dev.holdfast.adapters.api.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import com.google.rpc.BadRequest;
import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a declared kind's messages and masks are stored, and which are refused. */
class DeclaredMessagesTest {
  private static final String BASE =
      "text: 'x' card: 'c' notes {key: 'a.b' value: '1'} parts {id: 'p'} parts {id: 'q'}";

  private final TestKind kind = TestKind.of(things(file -> file));
  private final KindMessages messages = kind.messages();

  private static TestFile things(UnaryOperator<TestFile> more) {
    TestFile file = new TestFile().enumeration("Colour", "COLOUR_UNSPECIFIED", "COLOUR_RED");
    file.optional("string", "text").optional("string", "author").field("Colour", "colour");
    file.field("google.type.Money", "limit").field("google.type.Date", "born");
    file.field("google.protobuf.Timestamp", "seen").optional("double", "rate");
    file.field("Part", "part").list("sint64", "numbers").map("string", "string", "notes");
    file.list("Part", "parts").with("key: 'id'").map("int32", "Part", "floors");
    file.optional("string", "owner").with("references: 'people'");
    file.optional("int64", "sum").with("computed: '1'").field("string", "updated_by");
    file.field("string", "card").in("way").field("bool", "cash").in("way");
    more.apply(file).message("Part").field("string", "id").field("google.type.Date", "since");
    return file.list("Colour", "colours").field("Part", "inner").map("string", "double", "rates");
  }

  @Test
  void theStoredTextsNeverChange() {
    Message message =
        kind.message(
            """
            name: 'ignored' updated_by: 'ignored' sum: 7 text: '' author: 'Austen' colour: COLOUR_RED
            limit {currency_code: 'USD' units: -5} born {year: 1980 month: 2 day: 28} seen {nanos: 5000}
            rate: 2e23 numbers: [1, -2] floors {key: -1} parts {id: 'z'} parts {id: 'a.b'}
            part {rates {key: 'b' value: -0.0} rates {key: 'a' value: nan} inner {} colours: COLOUR_RED}
            """);

    assertThat(kind.save(message).asMap().entrySet().stream().map(Object::toString))
        .containsExactly(
            "author=Austen",
            "born=1980-02-28",
            "colour=RED",
            "floors.-1={}",
            "limit=-5.00 USD",
            "numbers=[1,-2]",
            "part={\"colours\":[\"RED\"],\"inner\":{},\"rates\":{\"a\":\"NaN\",\"b\":-0.0}}",
            "parts=z\na.b",
            "parts.a.b={\"id\":\"a.b\"}",
            "parts.z={\"id\":\"z\"}",
            "rate=2.0E23",
            "seen=1970-01-01T00:00:00.000005Z",
            "text=");
  }

  @Test
  void aReplyHasTheOutputFields() {
    assertThat(kind.reply(Fields.of(Map.of("sum", "3"))))
        .isEqualTo(kind.message("name: 'things/1' version: 1 updated_by: 'ann' sum: 3"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      ""        | cash: false          | card cash
      ""        | notes {key: 'c'}     | notes.c
      ""        | parts {id: 'r'}      | parts parts.r
      text      | cash: true           | text
      cash      | ""                   | ""
      notes     | notes {key: 'c'}     | notes.a.b notes.c
      notes.a.b | notes {key: 'c'}     | notes.a.b
      notes.`c` | notes {key: 'c'}     | notes.c
      floors.01 | floors {key: 1}      | floors.1
      parts     | ""                   | parts parts.p parts.q
      parts.p   | parts {id: 'r'}      | parts parts.p
      parts.q   | parts {id: 'q' inner {}} parts {id: 'p' inner {}} | parts.q
      sum       | sum: 1               | ""
      text      | text: 'x' born {day: 99} | ""
      *         | text: 'x'            | card notes.a.b parts parts.p parts.q
      """)
  void aMaskChangesWhatItNames(String mask, String message, String changed) {
    Fields base = kind.save(kind.message(BASE));

    Fields after = kind.update(base, kind.message(message), paths(mask));

    assertThat(String.join(" ", base.diff(after))).isEqualTo(changed);
    messages.check(after);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      "" | born {year: 1980 month: 2 day: 31}     | record.born must be a day
      "" | floors {key: 3 value {inner {since {}}}} | record.floors.3.inner.since must be a day
      "" | limit {currency_code: 'USD' nanos: 1}  | record.limit must have at most 2 decimals
      "" | seen {nanos: -1}                       | record.seen must be a time
      "" | colour: 7                              | record.colour must be one of [RED]
      "" | part {colours: [1, 7]}                 | record.part.colours[1] must be one of
      "" | text: 'a\\0'                           | record.text must be Unicode text
      "" | notes {key: '\\0'}                     | record.notes must be Unicode text
      "" | part {rates {key: '\\0'}}              | record.part.rates must be Unicode text
      "" | owner: 'things/1'                      | record.owner must be people/ID
      "" | parts {id: 'a'} parts {id: 'a'}        | record.parts[1] has the same id
      "" | parts {}                               | record.parts[0] must give each item a key
      floors.x | ""                               | record.floors must be a number
      part.id  | ""                               | update_mask names "part.id", but part counts as one
      way      | ""                               | update_mask names "way", but takes
      """)
  void aBadValueIsRefusedWithItsPath(String mask, String message, String expected) {
    assertThat(refusal(kind.message(message), paths(mask))).startsWith(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "limit", "part", "notes", "parts"})
  void anUnknownFieldIsRefusedAtAnyDepth(String name) {
    Message.Builder message = DynamicMessage.newBuilder(messages.type());
    UnknownFieldSet unknown =
        UnknownFieldSet.newBuilder()
            .addField(99, UnknownFieldSet.Field.newBuilder().addVarint(1).build())
            .build();
    FieldDescriptor field = messages.type().findFieldByName(name);
    if (field == null) {
      message.setUnknownFields(unknown);
    } else {
      Message part =
          TestFile.parse(
              message.newBuilderForField(field).setUnknownFields(unknown),
              name.equals("parts") ? "id: 'a'" : "");
      message.setField(field, field.isRepeated() ? List.of(part) : part);
    }

    assertThat(refusal(message.build())).contains("record", name, "a field with the number 99");
  }

  @Test
  void aRecordPastItsLimitsIsRefused() {
    String half = "'" + "é".repeat(70_000) + "'";
    String entries =
        IntStream.range(0, 2_001)
            .mapToObj("floors {key: %d}"::formatted)
            .collect(Collectors.joining());
    Fields first = kind.save(kind.message("text: " + half));
    Fields grown = kind.update(first, kind.message("author: " + half));

    messages.checkSize(first);
    assertThatThrownBy(() -> messages.checkSize(grown)).hasMessageContaining("256 KiB");
    assertThat(refusal(kind.message("text: " + half + " author: " + half))).contains("256 KiB");
    assertThat(refusal(kind.message(entries))).contains("2,000");
    assertThat(refusal(kind.message("part {" + "colours: 0 ".repeat(50_000) + "}")))
        .contains("256 KiB");
    assertThat(refusal(kind.message("part {" + "inner {".repeat(32) + "}".repeat(33))))
        .contains("32 levels");
    assertThatThrownBy(() -> messages.parse(ByteString.copyFrom(new byte[1 << 20])))
        .hasMessageContaining("256 KiB");
  }

  @Test
  void aLongKeyOfANestedMapIsReadBack() {
    Message message = kind.message("part {rates {key: '" + "k".repeat(200_000) + "'}}");

    assertThat(kind.read(kind.save(message))).isEqualTo(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "*", "card"})
  void aNewFieldChangesNoFingerprint(String mask) {
    TestKind newer =
        TestKind.of(
            things(file -> file.field("string", "cheque").in("way").map("bool", "bool", "more")));
    List<String> before = new ArrayList<>();
    List<String> after = new ArrayList<>();

    kind.patch(kind.message(BASE), paths(mask)).describe(before::add);
    newer.patch(kind.message(BASE), paths(mask)).describe(after::add);

    assertThat(after).isEqualTo(before).contains("card");
  }

  @Test
  void aPatchFromBeforeAOneofsNewMemberClearsItToo() {
    TestKind newer = TestKind.of(things(file -> file.field("string", "cheque").in("way")));
    Fields stored = newer.save(newer.message("cheque: '7'"));

    assertThat(newer.messages().apply(kind.patch(kind.message("cash: true")), stored).asMap())
        .containsOnlyKeys("cash");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      newer    | 1
      newer.a  | 1
      text.a   | 1
      colour   | BLUE
      part     | {"inner":{"newer":1}}
      part     | {"colours":["BLUE"]}
      part     | {"colours":[
      parts.a  | {"id":"a"}
      born     | soon
      """)
  void storedValuesOfANewerDeclarationFailTheCheck(String path, String text) {
    assertThatThrownBy(() -> messages.check(Fields.of(Map.of(path, text))))
        .isInstanceOf(InvalidValueException.class);
  }

  @Test
  void aValueFromBeforeAReferenceStaysReadable() {
    assertThat(kind.read(Fields.of(Map.of("owner", "Ann"))))
        .isEqualTo(kind.message("owner: 'Ann'"));
  }

  @ParameterizedTest
  @CsvSource({
    "limit,5 USD,5.00 USD",
    "colour,COLOUR_RED,RED",
    "rate,1,1.0",
    "sum,+07,7",
    "seen,2020-01-01T01:00:00+01:00,2020-01-01T00:00:00Z"
  })
  void aFilterIsSpeltAsItIsStored(String field, String written, String stored) {
    assertThat(messages.canonical(field, written)).isEqualTo(stored);
  }

  @ParameterizedTest
  @CsvSource({
    "limit,5",
    "limit,1E999999999 USD",
    "limit,1E-999999999 USD",
    "limit,0E999999999 x",
    "born,1980-02-31",
    "cash,yes",
    "sum,1.5",
    "notes,a"
  })
  void aBadFilterIsRefused(String field, String written) {
    assertThatThrownBy(() -> messages.canonical(field, written))
        .isInstanceOf(InvalidValueException.class);
  }

  @Test
  void eachStoredFieldIsAColumn() {
    assertThat(messages.columns().stream().map(column -> column.field() + " " + column.type()))
        .containsExactly(
            "text TEXT",
            "author TEXT",
            "colour TEXT",
            "limit MONEY",
            "born DATE",
            "seen TIME",
            "rate NUMBER",
            "part JSON",
            "numbers JSON",
            "notes MAP_OF_TEXT",
            "parts KEYED_LIST",
            "floors MAP_OF_JSON",
            "owner TEXT",
            "sum NUMBER",
            "card TEXT",
            "cash BOOLEAN");
    assertThat(MessageCatalog.BUILT_IN).allMatch(builtIn -> builtIn.columns().isEmpty());
  }

  private static String[] paths(String mask) {
    return mask.isEmpty() ? new String[0] : new String[] {mask};
  }

  private String refusal(Message message, String... mask) {
    ApiError error = catchThrowableOfType(ApiError.class, () -> kind.patch(message, mask));
    return error.status().getDetailsList().stream()
        .filter(detail -> detail.is(BadRequest.class))
        .map(
            detail ->
                assertDoesNotThrow(() -> detail.unpack(BadRequest.class)).getFieldViolations(0))
        .map(violation -> violation.getField() + " " + violation.getDescription())
        .collect(Collectors.joining());
  }
}
