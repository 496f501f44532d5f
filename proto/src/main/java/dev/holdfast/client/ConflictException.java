package dev.holdfast.client;

import com.google.protobuf.Any;
import com.google.rpc.Status;
import dev.holdfast.v1.Conflict;
import dev.holdfast.v1.Record;

/** The record has moved on from the version that the author saw. Nothing was saved. */
public final class ConflictException extends HoldfastException {
  private static final long serialVersionUID = 1L;

  ConflictException(Status status) {
    super(status, null);
  }

  /** The current record, who changed which field, and whether a merge would be saved. */
  public Conflict conflict() {
    return detail(Conflict.class).orElse(Conflict.getDefaultInstance());
  }

  ConflictException withCurrent(Record current) {
    Status.Builder status = status().toBuilder().clearDetails();
    Any whole = Any.pack(conflict().toBuilder().setCurrent(current).build());
    for (Any detail : status().getDetailsList()) {
      status.addDetails(detail.is(Conflict.class) ? whole : detail);
    }
    return new ConflictException(status.build());
  }
}
