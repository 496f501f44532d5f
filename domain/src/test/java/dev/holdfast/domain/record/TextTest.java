package dev.holdfast.domain.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
  @Test
  void aLimitCountsCharactersAndNotCodeUnits() {
    assertThat(Text.upTo(2, "😀😀")).isEqualTo("😀😀");
    assertThatThrownBy(() -> Text.upTo(2, "😀😀a")).hasMessageContaining("at most 2");
  }

  @Test
  void whatPostgresCannotStoreIsRefused() {
    for (char unstorable : new char[] {0, Character.MIN_SURROGATE, Character.MAX_SURROGATE}) {
      assertThatThrownBy(() -> Text.upTo(9, "a" + unstorable))
          .isInstanceOf(InvalidValueException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({"Köhler, KÖH", "Straße, strass", "Οδυσσέας, ΟΔΥΣ", "Luís, LUI\u0301"})
  void aPrefixMatchesWhateverItsCase(String name, String prefix) {
    assertThat(Text.fold(name)).startsWith(Text.fold(prefix));
  }
}
