package dev.holdfast.client;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.PercentEscaper;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.CustomerServiceGrpc;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.HistoryServiceGrpc;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.ListCustomersResponse;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListDecisionsResponse;
import dev.holdfast.v1.ListOrderNotesRequest;
import dev.holdfast.v1.ListOrderNotesResponse;
import dev.holdfast.v1.ListOrdersRequest;
import dev.holdfast.v1.ListOrdersResponse;
import dev.holdfast.v1.ListReservationsRequest;
import dev.holdfast.v1.ListReservationsResponse;
import dev.holdfast.v1.ListRevisionsRequest;
import dev.holdfast.v1.ListRevisionsResponse;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.OrderNote;
import dev.holdfast.v1.OrderServiceGrpc;
import dev.holdfast.v1.RecordServiceGrpc;
import dev.holdfast.v1.Reservation;
import dev.holdfast.v1.ReservationServiceGrpc;
import dev.holdfast.v1.Revision;
import io.grpc.Channel;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;

/**
 * A connection to Holdfast. Share one between threads, and close it when the program ends.
 *
 * <p>Every unary call, also through the stubs, has a deadline, gets a request id if it is a write,
 * is resent while the service is unavailable, and fails with a {@link HoldfastException}.
 */
public final class HoldfastClient implements AutoCloseable {
  private static final Metadata.Key<String> OPERATOR =
      Metadata.Key.of("x-operator", Metadata.ASCII_STRING_MARSHALLER);

  private final ManagedChannel connection;
  private final Sender sender;
  private final Channel sending;
  private final String operator;

  HoldfastClient(ManagedChannel connection, Sender sender) {
    this(connection, sender, "");
  }

  private HoldfastClient(ManagedChannel connection, Sender sender, String operator) {
    this.connection = connection;
    this.sender = sender;
    this.sending = new SendingChannel(sender);
    this.operator = operator;
  }

  /** Starts on a client for "host:port", or for any other gRPC target. */
  public static ClientBuilder builder(String target) {
    return new ClientBuilder(target);
  }

  /**
   * A view that acts for a person, which takes the scope {@code delegate}. It shares this client's
   * connection, is cheap to make for each request, and needs no closing.
   */
  public HoldfastClient actingFor(String operator) {
    checkArgument(!operator.isBlank(), "Name the operator to act for.");
    checkArgument(this.operator.isEmpty(), "This view already acts for an operator.");
    Metadata headers = new Metadata();
    headers.put(OPERATOR, new PercentEscaper("-._", false).escape(operator));
    return new HoldfastClient(connection, sender.with(headers), operator);
  }

  public Listing<Customer> list(ListCustomersRequest request) {
    return Listing.of(request, customers()::listCustomers, ListCustomersResponse::getCustomersList);
  }

  public Listing<Order> list(ListOrdersRequest request) {
    return Listing.of(request, orders()::listOrders, ListOrdersResponse::getOrdersList);
  }

  public Listing<OrderNote> list(ListOrderNotesRequest request) {
    return Listing.of(request, orders()::listOrderNotes, ListOrderNotesResponse::getOrderNotesList);
  }

  public Listing<Reservation> list(ListReservationsRequest request) {
    return Listing.of(
        request, reservations()::listReservations, ListReservationsResponse::getReservationsList);
  }

  public Listing<Revision> list(ListRevisionsRequest request) {
    return Listing.of(request, history()::listRevisions, ListRevisionsResponse::getRevisionsList);
  }

  public Listing<Decision> list(ListDecisionsRequest request) {
    return Listing.of(request, history()::listDecisions, ListDecisionsResponse::getDecisionsList);
  }

  public CustomerServiceGrpc.CustomerServiceBlockingStub customers() {
    return CustomerServiceGrpc.newBlockingStub(sending);
  }

  public OrderServiceGrpc.OrderServiceBlockingStub orders() {
    return OrderServiceGrpc.newBlockingStub(sending);
  }

  public ReservationServiceGrpc.ReservationServiceBlockingStub reservations() {
    return ReservationServiceGrpc.newBlockingStub(sending);
  }

  public RecordServiceGrpc.RecordServiceBlockingStub records() {
    return RecordServiceGrpc.newBlockingStub(sending);
  }

  /** Its two streams fail with plain gRPC errors, which {@link HoldfastException#of} can type. */
  public HistoryServiceGrpc.HistoryServiceBlockingStub history() {
    return HistoryServiceGrpc.newBlockingStub(sending);
  }

  /** The channel with the token and the operator and nothing else, as for asynchronous stubs. */
  public Channel channel() {
    return sender.channel();
  }

  /** Ends the calls in flight. Closing a view from {@link #actingFor} does nothing. */
  @Override
  public void close() {
    if (operator.isEmpty()) {
      connection.shutdownNow();
    }
  }
}
