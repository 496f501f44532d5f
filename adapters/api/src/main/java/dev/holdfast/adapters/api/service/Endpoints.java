package dev.holdfast.adapters.api.service;

import dev.holdfast.application.feed.FeedDispatcher;
import dev.holdfast.application.optimistic.OptimisticEditing;
import dev.holdfast.application.pessimistic.PessimisticEditing;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.query.HistoryQueries;
import dev.holdfast.application.query.RecordQueries;
import dev.holdfast.application.verify.Verifier;
import dev.holdfast.domain.record.RecordName;
import io.grpc.BindableService;
import java.util.List;

/** The gRPC services over the use cases. None of them blocks. */
public final class Endpoints {
  public static final int MAX_MESSAGE_BYTES = 4 << 20;

  /** Every kind of record, as messages. */
  static final List<KindMessages<?, ?>> KINDS =
      List.of(CustomerEndpoint.CUSTOMERS, OrderEndpoint.ORDERS, OrderEndpoint.NOTES);

  private final List<BindableService> services;

  public Endpoints(
      OptimisticEditing optimistic,
      PessimisticEditing pessimistic,
      RecordQueries reader,
      HistoryQueries history,
      FeedDispatcher dispatcher,
      Verifier verifier,
      CommitObserver observer) {
    GrpcCalls calls = new GrpcCalls(observer);
    RecordMethods methods = new RecordMethods(calls, optimistic, reader);

    services =
        List.of(
            new CustomerEndpoint(methods),
            new OrderEndpoint(methods),
            new RecordEndpoint(calls, methods, optimistic, reader),
            new ReservationEndpoint(calls, pessimistic, reader),
            new HistoryEndpoint(calls, history, dispatcher, verifier));
  }

  public List<BindableService> services() {
    return services;
  }

  static KindMessages<?, ?> messagesOf(RecordName name) {
    return KINDS.stream().filter(k -> k.kind().equals(name.kind())).findAny().orElseThrow();
  }
}
