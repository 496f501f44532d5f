package dev.holdfast.application.query;

import dev.holdfast.domain.decision.RefusalDetail;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.record.RecordName;

/** What a read asked for is not there. */
public final class NotFoundException extends RuntimeException {
  private final transient RecordName name;
  private final transient RefusalDetail detail;

  NotFoundException(RecordName name, RefusalDetail detail) {
    super(name.value(), null, false, false);
    this.name = name;
    this.detail = detail;
  }

  NotFoundException(RecordName name, RefusalReason reason) {
    this(name, new RefusalDetail.Plain(reason));
  }

  public RecordName name() {
    return name;
  }

  public RefusalDetail detail() {
    return detail;
  }
}
