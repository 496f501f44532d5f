package dev.holdfast.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import dev.holdfast.adapters.cli.spreadsheet.Spreadsheets;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.bootstrap.Run;
import dev.holdfast.client.Records;
import dev.holdfast.v1.GetRecordRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spreadsheets of declared kinds, with a field of every sort. */
class DeclaredImportTest extends ImportStories {
  private static final String DECLARATION =
      """
      syntax = "proto3";
      import "google/protobuf/duration.proto";
      import "google/protobuf/timestamp.proto";
      import "google/type/date.proto";
      import "google/type/money.proto";
      import "holdfast/v1/options.proto";
      message Thing {
        option (holdfast.v1.kind).pattern = "things/ID";
        string name = 1;
        int64 version = 2;
        optional string id = 3 [(holdfast.v1.field).unique = true];
        optional sint32 small = 4;
        optional uint64 big = 5;
        optional double ratio = 6;
        optional float share = 7;
        optional bool done = 8;
        optional bytes blob = 9;
        optional Tone tone = 10;
        google.type.Date born = 11;
        google.protobuf.Timestamp seen = 12;
        google.type.Money balance = 13;
        Place home = 14;
        map<string, Place> places = 15;
        map<int32, google.type.Money> fees = 16;
        repeated Part parts = 17 [(holdfast.v1.field).key = "id"];
        repeated string tags = 18;
        oneof contact { string phone = 19; Place post = 20; }
        google.type.Money total = 21 [(holdfast.v1.field).computed = "sum(this.parts.map(p, p.price))"];
        optional string other = 22 [(holdfast.v1.field).references = "things"];
        google.protobuf.Duration lasts = 23;
      }
      message Card {
        option (holdfast.v1.kind).pattern = "things/ID/cards/ID";
        string name = 1;
        int64 version = 2;
        optional string label = 3;
      }
      enum Tone { TONE_PLAIN = 0; TONE_LOUD = 1; }
      message Place { string street = 1; string city = 2; int32 floor = 3; repeated Part stock = 4; }
      message Part { string id = 1; google.type.Money price = 2; string note = 3; }
      """;

  private static final List<String> AWKWARD =
      List.of(
          """
          id: '007' small: -2147483648 big: 18446744073709551615 ratio: 0.30000000000000004 share: 1.234
          done: false blob: '\\377\\000+' tone: TONE_PLAIN born { year: 1 month: 2 day: 28 }
          seen { seconds: 1 nanos: 1000 } balance { currency_code: 'KWD' units: -250 } lasts { seconds: 90 }
          home { street: '=1+1' city: ' a\\r\\nb ' stock { id: 'x' note: '<\\'>' } }
          places { key: 'a.city' value { city: 'dots' } } places { key: ' `' value { floor: -1 } }
          fees { key: -7 value { currency_code: 'JPY' units: 1000 } }
          parts { id: 'z' price { currency_code: 'USD' units: 1 } } parts { id: 'a' note: 'TRUE' }
          tags: ['', 'é;=1'] phone: '+44 113'""",
          "id: '' blob: '' ratio: nan share: -0.0 home {} post {} places { key: 'empty' value {} } parts { id: 'bare' }",
          "ratio: 1e300 share: 1e-30 small: 0 done: true",
          "");

  private Message prototype;

  @BeforeAll
  void declare(@TempDir Path own) throws IOException {
    Path file = Files.writeString(own.resolve("thing.proto"), DECLARATION);
    assertThat(server.run("kinds", "apply", file.toString()).err()).isEmpty();
    prototype = bob.types().byPattern().get("things/ID");
  }

  private Message thing(String id, String fields) throws IOException {
    Message.Builder thing = prototype.toBuilder();
    TextFormat.merge("name: 'things/" + id + "' " + fields, thing);
    return thing.build();
  }

  private Message stored(String id) {
    return Records.unwrapLike(
        prototype,
        bob.records().getRecord(GetRecordRequest.newBuilder().setName("things/" + id).build()));
  }

  @Test
  void importingAnExportChangesNothing() throws IOException {
    for (int i = 0; i < AWKWARD.size(); i++) {
      bob.create(thing("awkward" + i, AWKWARD.get(i)));
    }
    for (String name : List.of("things.csv", "things.xlsx")) {
      Path file = folder.resolve(name);
      assertThat(server.run("export", "things", "--output", file.toString()).err()).isEmpty();

      assertThat(run("things", file, "--dry-run").out())
          .matches(
              "Note: total is computed, so it is not imported.\\R(\\d+) rows: \\1 unchanged. .*\\R");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"copy.csv", "copy.xlsx"})
  void everyValueComesBackFromItsCells(String name) throws IOException {
    Layout layout = new Layout("things", prototype);
    Message thing = thing("copy", AWKWARD.get(0) + " version: 1");

    Spreadsheets.write(layout, List.of(thing), folder.resolve(name));

    assertThat(Spreadsheets.read(layout, folder.resolve(name)).get(0).record()).isEqualTo(thing);
  }

  @Test
  void oneCellOfANestedValueLeavesItsOtherPartsAndItsPlace() throws IOException {
    String before =
        """
        home { street: 'Mill' city: 'Leeds' } places { key: 'work' value { street: 'Quay' floor: 2 } }
        places { key: 'old' value { city: 'Hull' } } parts { id: 'z' note: 'one' } parts { id: 'm' note: 'gone' }
        parts { id: 'a' note: 'two' price { currency_code: 'USD' units: 3 } }""";
    bob.create(thing("nested", before));

    Run run =
        run(
            "things",
            """
            id,version,Home.City,places.work.floor,places.old.city,parts.new.note,parts.a.note,parts.m.note,parts.z.note,total
            nested,1,York,,,three,2,,1,999
            """);

    assertThat(run.out()).contains("1 saved");
    assertThat(stored("nested"))
        .isEqualTo(
            thing(
                "nested",
                """
                version: 2 home { street: 'Mill' city: 'York' } places { key: 'work' value { street: 'Quay' } }
                parts { id: 'z' note: '1' } parts { id: 'a' note: '2' price { currency_code: 'USD' units: 3 } }
                parts { id: 'new' note: 'three' } total { currency_code: 'USD' units: 3 }"""));
  }

  @Test
  void aStaleRowMergesButNeverIntoTheSameNestedValue() throws IOException {
    bob.create(thing("stale", "home { street: 'Mill' } post { street: 'Box' }"));
    bob.save(thing("stale", "version: 1 home { street: 'Quay' }"), "home");

    assertThat(run("things", "id,version,home.city\nstale,1,York", "--merge").out())
        .contains("1 in conflict");
    assertThat(
            run("things", "id,version,home.street,post.city\nstale,1,Mill,York", "--merge").out())
        .contains("1 merged");
    assertThat(stored("stale"))
        .isEqualTo(
            thing(
                "stale", "version: 3 home { street: 'Quay' } post { street: 'Box' city: 'York' }"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          born             | 01/02/1980       | born: "01/02/1980" is not a date
          born             | 1980-02-31       | is not a day of the calendar
          seen             | 2027-03-24 09:30 | is not a time with its zone
          small            | 2147483648       | does not fit the type sint32
          small            | 1.5              | is not a whole number
          small            | 1.000            | is ambiguous
          big              | -1               | does not fit the type uint64
          share            | 1E39             | is too large
          done             | maybe            | is not true or false
          blob             | ?                | is not base64
          tags             | [1               | is not JSON for this column
          phone,post.city  | 1,York           | post.city: cannot go with phone
          other_id         | nobody           | other_id: things/nobody does not exist
          """)
  void aBadCellIsRefusedWithItsCause(String columns, String cells, String cause)
      throws IOException {
    Run run = run("things", "id," + columns + "\nbad," + cells);

    assertThat(run.out()).contains(cause, "1 rejected");
    assertThat(run.exitCode()).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-03-24T08:30Z",
        "2027-03-24 09:30:00+01",
        "2027-03-24T14:00:00+0530",
        "2027-03-24T03:00:00.0-05:30"
      })
  void aTimeIsReadWithAnyOffset(String cell) throws IOException {
    assertThat(run("things", "id,seen\ntime," + cell, "--dry-run").out())
        .contains("seen \"2027-03-24T08:30:00Z\"");
  }

  @Test
  void aMisspeltPartRefusesTheFile() throws IOException {
    assertThat(run("things", "id,version,places.work.cty\nx,,York").err())
        .contains("\"places.work.cty\" is unknown", "places.KEY.city");
  }

  @Test
  void aTakenKeyRefusesItsRowAlone() throws IOException {
    bob.create(thing("first", "id: 'same'"));

    assertThat(run("things", "id,id_\nsecond,same\nthird,other").out())
        .contains("line 2: things/first has the same id", "1 saved, 1 rejected");
  }

  @Test
  void childrenGoByTheirParentsCollection() throws IOException {
    bob.create(thing("parent", ""));
    Path workbook = folder.resolve("cards.xlsx");

    assertThat(run("things/parent/cards", "id,label\nc1,Gold").out()).contains("1 saved");
    server.run("export", "things/parent/cards", "--output", workbook.toString());
    assertThat(run("things/parent/cards", workbook).out()).contains("1 unchanged");
    assertThat(server.run("export", "cards").err())
        .contains("is none of customers, orders,", "things/ID/cards");
  }

  @Test
  void shortRowsEditRecordsTooLargeForOneMessage() throws IOException {
    StringBuilder rows = new StringBuilder("id,version,home.city\n");
    List<String> ids = IntStream.range(0, 22).mapToObj(i -> "large" + i).toList();
    for (String id : ids) {
      bob.create(thing(id, "home { street: '" + "x".repeat(200_000) + "' }"));
      rows.append(id).append(",1,York\n");
    }

    assertThat(run("things", rows.toString()).out()).contains("22 saved");
    assertThat(
            server.run("export", "things", "--output", folder.resolve("a.xlsx").toString()).err())
        .contains("home.street of things/large0 is longer than");
    ids.forEach(id -> bob.delete(stored(id)));
  }
}
