package dev.holdfast.application.access;

import static dev.holdfast.application.Writes.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.holdfast.application.TestOperator;
import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Precondition;
import dev.holdfast.domain.write.Write;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScopeTest extends UseCaseFixture {
  @ParameterizedTest
  @CsvSource({
    "DELEGATE, false, false, false",
    "READ, true, false, false",
    "WRITE, true, true, false",
    "APPROVE, true, false, false",
    "SUPERVISE, true, true, true",
    "ADMIN, true, true, true"
  })
  void eachScopeAllowsWhatTheLowerOnesDo(
      Scope scope, boolean reads, boolean writes, boolean supervises) {
    TestOperator eve = operator("eve", scope);

    assertThat(isAllowed(() -> eve.reread(ada))).isEqualTo(reads);
    assertThat(isAllowed(() -> eve.save(update(ada)))).isEqualTo(writes);
    assertThat(isAllowed(() -> eve.restore(ada, 1))).isEqualTo(supervises);
  }

  @ParameterizedTest
  @EnumSource(names = {"APPROVE", "DELEGATE", "ADMIN"})
  void noOtherScopeIncludes(Scope scope) {
    assertThat(Scope.values()).filteredOn(held -> held.includes(scope)).containsExactly(scope);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "holdfast.write:",
        "holdfast.write:*",
        "holdfast.write:accounts/7",
        "holdfast.write:a:b",
        "holdfast.admin:accounts",
        "holdfast.delegate:accounts",
        "holdfast.writer",
        "write:accounts"
      })
  void aMisspeltLimitGrantsNothing(String claim) {
    assertThat(Grant.parse(claim)).isEmpty();
  }

  @Test
  void aWriterCannotPassARestoreOffAsASave() {
    Write restore =
        new Write(
            ada.name(),
            new Edit.Restore(Version.FIRST, new Precondition(ada.version(), null, false)));

    assertThatThrownBy(() -> alice.save(restore)).hasMessageContaining("takes only");
    assertThatThrownBy(() -> alice.saveEach(restore)).hasMessageContaining("takes only");
  }

  private static boolean isAllowed(ThrowingCallable call) {
    return catchThrowableOfType(ScopeMissingException.class, call) == null;
  }
}
