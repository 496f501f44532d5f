package dev.holdfast.client;

import com.google.rpc.Status;

/** The record is unknown or deleted. */
public final class NotFoundException extends HoldfastException {
  private static final long serialVersionUID = 1L;

  NotFoundException(Status status) {
    super(status, null);
  }
}
