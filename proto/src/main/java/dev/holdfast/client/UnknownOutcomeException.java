package dev.holdfast.client;

import com.google.rpc.Code;
import com.google.rpc.Status;
import org.jspecify.annotations.Nullable;

/**
 * The write may or may not have been saved. Send the same request with {@link #requestId()}, or
 * look that id up with {@code ListDecisions}. Under a new id it could apply twice.
 */
public final class UnknownOutcomeException extends HoldfastException {
  private static final long serialVersionUID = 1L;

  private final String requestId;

  UnknownOutcomeException(Status status, String requestId, @Nullable Throwable cause) {
    super(status, cause);
    this.requestId = requestId;
  }

  static UnknownOutcomeException after(HoldfastException last, String requestId) {
    String sentence =
        "The write may or may not have been saved. Look at the history before making it again. "
            + "The last try ended with "
            + last.getMessage();
    return new UnknownOutcomeException(
        status(Code.UNKNOWN, Reason.OUTCOME_UNKNOWN, sentence), requestId, last);
  }

  /** The id that the request was sent with. Empty for a batch, where each write has its own. */
  public String requestId() {
    return requestId;
  }
}
