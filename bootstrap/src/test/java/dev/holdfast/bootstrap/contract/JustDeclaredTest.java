package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.commit;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import dev.holdfast.application.access.Scope;
import dev.holdfast.v1.Conflict;
import dev.holdfast.v1.CreateRecordRequest;
import dev.holdfast.v1.Event;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.ReserveRequest;
import dev.holdfast.v1.UpdateRecordRequest;
import dev.holdfast.v1.WatchRequest;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Alice's instance takes a declaration. Bob's has heard nothing of it when his request arrives. */
class JustDeclaredTest extends DeclaringFixture {
  private static final String KIND =
      """
      message %s {
        option (holdfast.v1.kind).pattern = "%s/ID";
        string name = 1;
        int64 version = 2;
        google.type.Money total = 4;
        %s
      }
      """;
  private static final String NEW_FIELD =
      "optional string label = 3 [(holdfast.v1.field).indexed = true];";

  /** Each test adds a kind of its own, and none is ever taken away. */
  private static final Map<String, String> kinds = new TreeMap<>();

  private final String type = "Thing" + kinds.size();
  private final String collection = "things" + kinds.size();
  private final String name = collection + "/1";

  private void declareKind(String field) throws IOException {
    kinds.put(type, KIND.formatted(type, collection, field));
    declare(String.join("", kinds.values()));
  }

  /** A label has the number of an order's customer. */
  private Record thing(long version, String label) {
    Order.Builder values = Order.newBuilder().setName(name).setVersion(version).setTotal(usd(5));
    return OrderApi.declared(
        "shop.v1." + type, (label.isEmpty() ? values : values.setCustomer(label)).build());
  }

  private CreateRecordRequest.Builder create(String id, String label) {
    return CreateRecordRequest.newBuilder()
        .setCollection(collection)
        .setRecordId(id)
        .setRecord(thing(0, label));
  }

  private UpdateRecordRequest.Builder relabel(String label) {
    return UpdateRecordRequest.newBuilder().setRecord(thing(1, label));
  }

  /** Both instances know the kind, but only Alice's knows its label. */
  private void declareKindAndThenField() throws IOException {
    declareKind("");
    bob.records().createRecord(create("1", "").build());
    declareKind(NEW_FIELD);
  }

  /** Bob sends a request in text format, as a supervisor, and gets the first reply as text. */
  private String call(String method, String text) throws TextFormat.ParseException {
    MethodDescriptor found =
        Services.methodsOf(instances.one).stream()
            .filter(each -> each.getName().equals(method))
            .findAny()
            .orElseThrow();
    Message.Builder request = DynamicMessage.newBuilder(found.getInputType());
    TextFormat.merge(text.replace("NAME", name).replace("COLLECTION", collection), request);
    return new OperatorStubs(instances.two.client("bob", Scope.SUPERVISE))
        .call(found, request.build())
        .toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GetRecord        | name: "NAME"
          BatchGetRecords  | names: "NAME"
          ListRecords      | collection: "COLLECTION"
          DeleteRecord     | name: "NAME" version: 1
          Restore          | name: "NAME" version: 1 to_version: 1
          Reserve          | name: "NAME"
          ListRevisions    | name: "NAME"
          GetRevision      | name: "NAME" version: 1
          """)
  void aNewKindIsServedAtOnce(String method, String request) throws IOException {
    declareKind(NEW_FIELD);
    alice.records().createRecord(create("1", "fresh").build());

    assertThat(call(method, request)).contains("shop.v1." + type, "fresh");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GetRecord        | name: "NAME"
          BatchGetRecords  | names: "NAME"
          ListRecords      | collection: "COLLECTION"
          ListRecords      | collection: "COLLECTION" where {key: "label" value: "fresh"}
          Reserve          | name: "NAME"
          ListRevisions    | name: "NAME"
          GetRevision      | name: "NAME" version: 2
          """)
  void aNewFieldIsReadAtOnce(String method, String request) throws IOException {
    declareKindAndThenField();
    alice.records().updateRecord(relabel("fresh").build());

    assertThat(call(method, request)).contains("fresh");
  }

  @ParameterizedTest
  @CsvSource({
    "alone, kind",
    "Commit, kind",
    "BatchWrite, kind",
    "alone, field",
    "Commit, field",
    "BatchWrite, field"
  })
  void aNewKindOrFieldIsWrittenAtOnce(String way, String whatIsNew) throws IOException {
    if (whatIsNew.equals("kind")) {
      declareKind(NEW_FIELD);
    } else {
      declareKindAndThenField();
    }
    var request = create("2", "fresh");

    switch (way) {
      case "Commit" -> bob.send(commit(request));
      case "BatchWrite" -> bob.send(batch(request));
      default -> bob.records().createRecord(request.build());
    }

    assertThat(alice.get(collection + "/2").toString()).contains("fresh");
  }

  @Test
  void aMaskCanNameANewField() throws IOException {
    declareKindAndThenField();
    var request = relabel("fresh").setUpdateMask(FieldMask.newBuilder().addPaths("label"));

    assertThat(bob.records().updateRecord(request.build())).isEqualTo(thing(2, "fresh"));
  }

  @Test
  void aConflictShowsANewField() throws IOException {
    declareKindAndThenField();
    alice.records().updateRecord(relabel("fresh").build());

    Conflict conflict =
        refused(VERSION_CONFLICT, () -> bob.records().updateRecord(relabel("").build())).conflict();

    assertThat(conflict.getCurrent()).isEqualTo(thing(2, "fresh"));
    assertThat(conflict.getFieldsList()).map(Conflict.Field::getPath).containsExactly("label");
  }

  @Test
  void aMaskForAllFieldsClearsANewOneToo() throws IOException {
    declareKindAndThenField();
    alice.records().updateRecord(relabel("fresh").build());
    var request =
        UpdateRecordRequest.newBuilder()
            .setRecord(thing(2, ""))
            .setUpdateMask(FieldMask.newBuilder().addPaths("*"));

    assertThat(bob.records().updateRecord(request.build())).isEqualTo(thing(3, ""));
  }

  @Test
  void aWatchCanNameANewKind() throws IOException {
    declareKind(NEW_FIELD);

    try (Watching watching = bob.watch(WatchRequest.newBuilder().addNames(name))) {
      Record created = alice.records().createRecord(create("1", "fresh").build());

      assertThat(watching.take(1)).map(Event::getRecord).containsExactly(created);
    }
  }

  @Test
  void aWatchThatBeganEarlierHearsOfANewKindAndANewField() throws IOException {
    try (Watching watching = bob.watch(WatchRequest.newBuilder().setPrefix(collection + "/"))) {
      declareKind("");
      alice.records().createRecord(create("1", "").build());
      assertThat(watching.take(1)).map(Event::getRecord).containsExactly(thing(1, ""));

      declareKind(NEW_FIELD);
      alice.records().updateRecord(relabel("fresh").build());
      assertThat(watching.take(1)).map(Event::getRecord).containsExactly(thing(2, "fresh"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ListDecisions, name: \"NAME\"",
    "ListDecisions, prefix: \"NAME\"",
    "ListReservations, ''"
  })
  void aReservationOfANewKindIsListedAtOnce(String method, String request) throws IOException {
    declareKind("");
    alice.records().createRecord(create("1", "").build());
    alice.send(ReserveRequest.newBuilder().setName(name));

    assertThat(call(method, request)).contains(name);
  }
}
