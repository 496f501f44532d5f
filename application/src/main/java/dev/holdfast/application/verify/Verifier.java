package dev.holdfast.application.verify;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.holdfast.application.access.Call;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.commit.Catalogs;
import dev.holdfast.application.concurrent.QueryRunner;
import dev.holdfast.application.port.AuditPort;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.OutageException.Outage;

/** Starts runs of Verify, and ends them when the instance stops. */
public final class Verifier implements AutoCloseable {
  private final AuditPort store;
  private final Catalogs catalogs;
  private final QueryRunner queries;
  private volatile boolean closed;

  public Verifier(AuditPort store, Catalogs catalogs, QueryRunner queries) {
    this.store = store;
    this.catalogs = catalogs;
    this.queries = queries;
  }

  public Verification start(Permit.ToRead permit) {
    permit.checkUnlimited();
    Call call = permit.call();
    return new Verification(
        store,
        catalogs,
        step ->
            closed
                ? failedFuture(new OutageException(Outage.SHUTTING_DOWN))
                : queries.scan(call, step));
  }

  @Override
  public void close() {
    closed = true;
  }
}
