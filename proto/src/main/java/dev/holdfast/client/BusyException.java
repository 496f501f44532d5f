package dev.holdfast.client;

import com.google.rpc.Status;

/** Another transaction kept the record's row lock for too long. Nothing was saved. */
public final class BusyException extends HoldfastException {
  private static final long serialVersionUID = 1L;

  BusyException(Status status) {
    super(status, null);
  }
}
