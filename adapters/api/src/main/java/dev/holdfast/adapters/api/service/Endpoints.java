package dev.holdfast.adapters.api.service;

import dev.holdfast.application.feed.Watchers;
import dev.holdfast.application.optimistic.Editor;
import dev.holdfast.application.pessimistic.Reserver;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.query.History;
import dev.holdfast.application.query.RecordReader;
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
      Editor editor,
      Reserver reserver,
      RecordReader reader,
      History history,
      Watchers watchers,
      Verifier verifier,
      CommitObserver observer) {
    Exchanges exchanges = new Exchanges(observer);
    RecordMethods methods = new RecordMethods(exchanges, editor, reader);

    services =
        List.of(
            new CustomerEndpoint(methods),
            new OrderEndpoint(methods),
            new RecordEndpoint(exchanges, methods, editor, reader),
            new ReservationEndpoint(exchanges, reserver, reader),
            new HistoryEndpoint(exchanges, history, watchers, verifier));
  }

  public List<BindableService> services() {
    return services;
  }

  static KindMessages<?, ?> messagesOf(RecordName name) {
    return KINDS.stream().filter(k -> k.kind().equals(name.kind())).findAny().orElseThrow();
  }
}
