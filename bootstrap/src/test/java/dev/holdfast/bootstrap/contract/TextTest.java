package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.note;
import static dev.holdfast.bootstrap.contract.Requests.orderOf;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.OrderNote;
import dev.holdfast.v1.WatchRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest extends EndToEndFixture {
  static final List<String> AWKWARD =
      List.of(
          " padded ",
          "two\r\nlines\tand a tab",
          "O'Brien\"; DROP TABLE records; --",
          "back\\slash \\u0000 \\",
          "{\"a\": [1, null]}",
          "NULL",
          "{a,b}",
          "100% _ ${x} #{y} ?",
          "=SUM(A1) +55",
          "e\u0301 is not \u00e9",
          "İstanbul ß ǅ",
          "\u202eمرحبا\u200d 你好 😀",
          "\u0001\u001b[31m\u007f\u0085\u2028\ufeff\uffff",
          "`a.b`");

  @ParameterizedTest
  @FieldSource("AWKWARD")
  void awkwardTextComesBackAsSentFromEveryField(String text) {
    OperatorStubs odd = new OperatorStubs(instances.one.client(text));
    Customer created =
        odd.send(
            createNew(customer().setDisplayName(text).putAttributes(text, text))
                .setComment(text)
                .setRequestId(text));
    Order order = odd.send(createNew(orderOf(created)));
    OrderNote note = odd.send(note(order.getName(), text));
    odd.send(reserve(created).setPurpose(text));

    Customer read = bob.reread(created);
    Decision decision = bob.decisions(created.getName()).get(1);

    assertThat(read.getAttributesMap()).containsEntry(text, text);
    assertThat(decision.getChangedPathsList()).contains("attributes." + text);
    assertThat(
            List.of(
                read.getDisplayName(),
                read.getUpdatedBy(),
                read.getReservation().getHolder(),
                read.getReservation().getPurpose(),
                decision.getComment(),
                decision.getRequestId(),
                bob.get(List.of(note.getName())).getRecords(0).getOrderNote().getText()))
        .containsOnly(text);
  }

  @ParameterizedTest
  @FieldSource("AWKWARD")
  void anAwkwardKeyWorksInAFilterAndInBackticksInAMask(String key) {
    Customer ada = alice.send(createNew(customer().putAttributes(key, "x")));
    String path = "attributes." + key;

    var found =
        bob.send(ListDecisionsRequest.newBuilder().setName(ada.getName()).setChangedPath(path));
    Customer cleared = alice.send(update(edit(ada), "attributes.`" + key.replace("`", "``") + "`"));

    assertThat(found.getDecisionsList()).hasSize(1);
    assertThat(cleared.getAttributesMap()).containsOnlyKeys("city");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Ada.L+tag@Example.COM",
        "stanisław.wójcik@wp.pl",
        "用户@例子.广告",
        "o'hara@xn--bcher-kva.example"
      })
  void anEmailMayBeInternational(String email) {
    assertThat(bob.reread(alice.send(createNew(customer().setEmail(email)))).getEmail())
        .isEqualTo(email);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ada",
        "@example.com",
        "ada@",
        "a b@example.com",
        "a@b@example.com",
        "ada@example.com\n"
      })
  void whatCannotBeAnEmailIsRefused(String email) {
    invalid(() -> alice.send(createNew(customer().setEmail(email))), "customer.email");
  }

  @Test
  void aNulCharacterIsRefusedInEveryField() {
    Customer ada = alice.newCustomer();
    String nul = "a\0b";

    invalid(
        () ->
            alice.send(
                update(edit(ada).setDisplayName(nul).putAttributes("key", nul))
                    .setComment(nul)
                    .setRequestId(nul)
                    .setReservationToken(nul)),
        "customer.display_name",
        "customer.attributes",
        "comment",
        "request_id",
        "reservation_token");
    invalid(() -> alice.send(update(edit(ada), "attributes." + nul)), "customer.attributes");
    invalid(() -> alice.send(reserve(ada).setPurpose(nul)), "purpose");
    invalid(() -> alice.send(note("orders/42", nul)), "order_note.text");
    invalid(
        () -> alice.send(ListCustomersRequest.newBuilder().setEmail(nul).setDisplayNamePrefix(nul)),
        "email",
        "display_name_prefix");
    invalid(
        () ->
            alice.send(
                ListDecisionsRequest.newBuilder()
                    .setPrefix(nul)
                    .setOperator(nul)
                    .setChangedPath(nul)
                    .setRequestId(nul)),
        "prefix",
        "operator",
        "changed_path",
        "request_id");
    invalid(() -> alice.watch(WatchRequest.newBuilder().setPrefix(nul)), "prefix");
  }
}
