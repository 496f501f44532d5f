package dev.holdfast.client;

import com.google.protobuf.Any;
import com.google.protobuf.Message;
import com.google.rpc.Status;
import dev.holdfast.v1.Conflict;
import dev.holdfast.v1.Record;
import java.util.Optional;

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

  /** The record as it is now, of any kind. Empty if there is none. */
  public <T extends Message> Optional<T> current(Class<T> kind) {
    return Optional.of(conflict())
        .filter(Conflict::hasCurrent)
        .map(conflict -> Records.as(kind, conflict.getName(), conflict.getCurrent()));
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
