package dev.holdfast.domain.customer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Patch;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CustomerTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ada@example.com",
        "stanisław.wójcik@wp.pl",
        "用户@例子.广告",
        "o'neil+bank@localhost",
        "\"a b\"@example.com"
      })
  void anAddressInAnyScriptIsKeptAsSent(String address) {
    assertThat(Email.of(address).value()).isEqualTo(address);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ada",
        "ada@",
        "@example.com",
        "a@b@c",
        "ada @example.com",
        "ada@example..com",
        "ada@example.com\n",
        "Ada <ada@example.com>"
      })
  void whatCannotBeAnAddressIsRefused(String address) {
    assertThatThrownBy(() -> Email.of(address)).hasMessageContaining("e-mail address");
  }

  @Test
  void attributesAreMeasuredInBytes() {
    Attributes.check(Map.of("k", "a".repeat(16 * 1024 - 1)));

    assertThatThrownBy(() -> Attributes.check(Map.of("k", "é".repeat(8 * 1024))))
        .hasMessageContaining("16 KiB");
  }

  @Test
  void aNameCannotBeCleared() {
    assertThatThrownBy(() -> Patch.builder().set(Customer.DISPLAY_NAME, null))
        .hasMessage("is required");
  }

  @Test
  void emptyingTheAttributesTouchesNothingElse() {
    Fields before =
        Patch.builder()
            .set(Customer.DISPLAY_NAME, new DisplayName("Ada"))
            .set(Customer.ATTRIBUTES, "city", "Oslo")
            .build()
            .applyTo(Fields.EMPTY);

    Fields after =
        Patch.builder()
            .empty(Customer.ATTRIBUTES)
            .set(Customer.ATTRIBUTES, "a.b", "")
            .build()
            .applyTo(before);

    assertThat(Customer.KIND.read(after))
        .isEqualTo(
            new Customer(new DisplayName("Ada"), null, null, new Attributes(Map.of("a.b", ""))));
  }
}
