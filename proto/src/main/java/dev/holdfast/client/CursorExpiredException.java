package dev.holdfast.client;

import com.google.rpc.Status;

/** A watch cannot go on from its cursor without a gap. Open a new one, and list again. */
public final class CursorExpiredException extends HoldfastException {
  private static final long serialVersionUID = 1L;

  CursorExpiredException(Status status) {
    super(status, null);
  }
}
