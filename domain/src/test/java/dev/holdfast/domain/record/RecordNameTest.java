package dev.holdfast.domain.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.domain.decision.PolicyFixture;
import dev.holdfast.domain.order.Order;
import dev.holdfast.domain.order.OrderNote;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordNameTest {
  @ParameterizedTest
  @CsvSource({
    "customers/7, customers/ID",
    "customers/A.b_c-9, customers/ID",
    "customers/ID, customers/ID",
    "orders/notes, orders/ID",
    "orders/42/notes/1, orders/ID/notes/ID"
  })
  void aNameSaysItsKind(String name, String pattern) {
    assertThat(PolicyFixture.CATALOG.kindOf(PolicyFixture.CATALOG.name(name)).pattern())
        .isEqualTo(pattern);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "customers",
        "customers/",
        "customers/-7",
        "customers/.",
        "customers/7/",
        "customers/é",
        "customers/7 ",
        "Customers/7",
        "orders/42/notes",
        "orders//notes/1",
        "customers/7/notes/1"
      })
  void anythingElseIsRefusedWithTheFormsThatAreNot(String name) {
    assertThatThrownBy(() -> PolicyFixture.CATALOG.name(name))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContaining("customers/ID or orders/ID or orders/ID/notes/ID");
  }

  @Test
  void anIdHasAtMost128Characters() {
    assertThat(RecordName.checkId("a".repeat(128))).hasSize(128);
    assertThatThrownBy(() -> RecordName.checkId("a".repeat(129))).hasMessageContaining("128");
  }

  @Test
  void aNestedCollectionNeedsItsParent() {
    assertThat(Order.KIND.collection("")).isEqualTo("orders/");
    assertThat(OrderNote.KIND.collection("orders/42")).isEqualTo("orders/42/notes/");
    assertThatThrownBy(() -> OrderNote.KIND.collection("customers/7"))
        .hasMessageStartingWith("must be orders/ID,");
  }
}
