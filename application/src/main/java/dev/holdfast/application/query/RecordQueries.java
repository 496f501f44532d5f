package dev.holdfast.application.query;

import dev.holdfast.application.concurrent.QueryRunner;
import dev.holdfast.application.concurrent.SharedQuery;
import dev.holdfast.application.port.Call;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.RecordView;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads current records. Nothing is cached, so nothing is ever stale. */
public final class RecordQueries implements AutoCloseable {
  /** A fraction of a second's work. */
  private static final int MAX_WAITING = 10_000;

  private final ReadPort store;
  private final QueryRunner queries;
  private final SharedQuery<RecordName, RecordView> pointReads;

  public RecordQueries(ReadPort store, QueryRunner queries, CommitObserver observer) {
    this.store = store;
    this.queries = queries;
    pointReads = new SharedQuery<>("read", MAX_WAITING, store::records, observer);
  }

  /** Finds a record, deleted or not. */
  public CompletableFuture<Optional<RecordView>> find(RecordName name, Call call) {
    return pointReads.find(name, call);
  }

  /** Finds records as they all were at one instant. */
  public CompletableFuture<Map<RecordName, RecordView>> findAll(Set<RecordName> names, Call call) {
    return queries.run(call, () -> store.records(names));
  }

  public CompletableFuture<Page<RecordView>> list(
      ReadPort.RecordQuery query, Page.Request page, Call call) {
    return queries.run(call, () -> store.list(query, page));
  }

  public CompletableFuture<Page<RecordView>> reserved(
      @Nullable Operator holder, Page.Request page, Call call) {
    return queries.run(call, () -> store.reserved(holder, page));
  }

  @Override
  public void close() {
    pointReads.close();
  }
}
