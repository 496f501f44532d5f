package dev.holdfast.bootstrap.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.VerifyResponse;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * A test on the two instances that all of them share, on records of its own. Alice and Sue, who
 * supervises, call one instance, and Bob calls the other.
 */
abstract class EndToEndFixture {
  static TwoInstances instances;
  static OperatorStubs alice;
  static OperatorStubs bob;
  static OperatorStubs sue;

  @RegisterExtension
  static final BeforeAllCallback OPENED_ONCE =
      context -> {
        var untilTheEnd = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
        untilTheEnd.getOrComputeIfAbsent(Shared.class).use();
      };

  /** Whatever the tests have done, Verify must have nothing to say of it in the end. */
  static final class Shared implements AutoCloseable {
    private final TwoInstances opened = new TwoInstances();

    void use() {
      instances = opened;
      alice = opened.alice;
      bob = opened.bob;
      sue = opened.sue;
    }

    @Override
    public void close() {
      try (opened) {
        assertThat(opened.bob.verify()).flatMap(VerifyResponse::getFindingsList).isEmpty();
      }
    }
  }
}
