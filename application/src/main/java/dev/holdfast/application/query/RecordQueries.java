package dev.holdfast.application.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.holdfast.application.access.Limit;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.concurrent.QueryRunner;
import dev.holdfast.application.concurrent.SharedQuery;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.RecordView;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads current records. Nothing is cached, so nothing is ever stale. */
public final class RecordQueries implements AutoCloseable {
  /** A fraction of a second's work. */
  private static final int MAX_WAITING = 10_000;

  /** So many of the largest customers fit in a message. The longest notes need fewer. */
  public static final Limit NAMES = new Limit("names", 200);

  private final ReadPort store;
  private final QueryRunner queries;
  private final SharedQuery<RecordName, RecordView> pointReads;

  public RecordQueries(ReadPort store, QueryRunner queries, CommitObserver observer) {
    this.store = store;
    this.queries = queries;
    pointReads = new SharedQuery<>("read", MAX_WAITING, store::records, observer);
  }

  public CompletableFuture<RecordView> get(
      Permit.ToRead permit, RecordName name, boolean showDeleted) {
    return pointReads
        .find(name, permit.call())
        .thenApply(
            found -> {
              RecordView record =
                  found.orElseThrow(
                      () -> new NotFoundException(name, RefusalReason.RECORD_NOT_FOUND));
              if (record.revision().deleted() && !showDeleted) {
                throw new NotFoundException(name, RefusalReason.RECORD_DELETED);
              }
              return record;
            });
  }

  /** Those that exist and are not deleted, as they all were at one instant. */
  public CompletableFuture<Map<RecordName, RecordView>> getAll(
      Permit.ToRead permit, List<RecordName> names) {
    NAMES.check(names);
    return queries.run(
        permit.call(),
        () -> {
          Map<RecordName, RecordView> found = new HashMap<>(store.records(Set.copyOf(names)));
          found.values().removeIf(record -> record.revision().deleted());
          return found;
        });
  }

  /** An empty list under a name that never was is a mistake, and must not pass for an answer. */
  public CompletableFuture<Page<RecordView>> list(
      Permit.ToRead permit, ReadPort.RecordQuery query, Page.Request request) {
    Optional<RecordName> parent = new RecordName(query.collection() + "any").parent();
    return queries
        .page(permit.call(), () -> store.list(query, request))
        .thenCompose(
            page ->
                parent.isPresent() && page.isEmpty()
                    ? get(permit, parent.get(), true).thenApply(exists -> page)
                    : completedFuture(page));
  }

  /** The records with a reservation in force. */
  public CompletableFuture<Page<RecordView>> reserved(
      Permit.ToRead permit, @Nullable Operator holder, Page.Request page) {
    return queries.page(permit.call(), () -> store.reserved(holder, page));
  }

  @Override
  public void close() {
    pointReads.close();
  }
}
