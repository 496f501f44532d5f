package dev.holdfast.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.holdfast.application.query.NotFoundException;
import dev.holdfast.domain.decision.Divergence;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.decision.Refusal;
import dev.holdfast.domain.decision.RefusalDetail;
import dev.holdfast.domain.decision.Result;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.journal.Verdict;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Waits for a use case's answer, and says what it must be. */
public final class Outcomes {
  private Outcomes() {}

  /** Lets a story go on only while its writes are accepted. */
  private static final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final transient Refusal first;

    RefusedException(Refusal first) {
      super(first.toString());
      this.first = first;
    }
  }

  /** Throws what the answer failed with. Only a hang reaches the bound. */
  public static <T> T answerOf(CompletableFuture<T> answer) {
    try {
      return answer.orTimeout(30, TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** The first verdict, whatever it is. */
  public static Verdict verdict(CompletableFuture<Outcome> answer) {
    Outcome outcome = answerOf(answer);
    return outcome instanceof Outcome.Refused refused
        ? refused.first().reason().verdict()
        : ((Outcome.Accepted) outcome).first().verdict();
  }

  /** Throws for a refusal, which {@link #refused} catches. */
  public static List<Result> accepted(CompletableFuture<Outcome> answer) {
    Outcome outcome = answerOf(answer);
    if (outcome instanceof Outcome.Refused refused) {
      throw new RefusedException(refused.first());
    }
    return ((Outcome.Accepted) outcome).results();
  }

  /** Makes a write that must be refused for this reason. */
  public static Refusal refused(RefusalReason reason, ThrowingCallable write) {
    RefusedException thrown = catchThrowableOfType(RefusedException.class, write);
    assertThat(thrown).as("a refusal with %s", reason).isNotNull();
    assertThat(thrown.first.reason()).isEqualTo(reason);
    return thrown.first;
  }

  /** Makes a write that must be a conflict, and returns how the record has moved on. */
  public static Divergence conflict(ThrowingCallable write) {
    return ((RefusalDetail.Diverged) refused(RefusalReason.VERSION_CONFLICT, write).detail())
        .divergence();
  }

  /** Makes a read of something that never was. */
  public static void notFound(ThrowingCallable read) {
    assertThatThrownBy(read)
        .isInstanceOfSatisfying(
            NotFoundException.class,
            missing ->
                assertThat(missing.detail().reason()).isEqualTo(RefusalReason.RECORD_NOT_FOUND));
  }
}
