package dev.holdfast.adapters.api.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.rpc.ErrorInfo;
import dev.holdfast.client.HoldfastException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A refused call in one line, to compare with. */
public final class RefusalText {
  private RefusalText() {}

  /** The code, the reason and the sentence. */
  public static String of(ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    assertThat(thrown).as("the refusal").isNotNull();
    HoldfastException refusal = HoldfastException.of(thrown);
    String reason = refusal.detail(ErrorInfo.class).map(ErrorInfo::getReason).orElse("-");
    return refusal.code() + " " + reason + " " + refusal.description();
  }
}
