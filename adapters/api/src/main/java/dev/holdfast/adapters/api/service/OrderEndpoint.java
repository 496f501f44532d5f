package dev.holdfast.adapters.api.service;

import com.google.protobuf.Message;
import dev.holdfast.domain.order.Order;
import dev.holdfast.domain.order.OrderNote;
import dev.holdfast.domain.order.PaymentStatus;
import dev.holdfast.domain.record.SearchKeys;
import dev.holdfast.v1.CreateOrderNoteRequest;
import dev.holdfast.v1.CreateOrderRequest;
import dev.holdfast.v1.DeleteOrderRequest;
import dev.holdfast.v1.GetOrderRequest;
import dev.holdfast.v1.ListOrderNotesRequest;
import dev.holdfast.v1.ListOrderNotesResponse;
import dev.holdfast.v1.ListOrdersRequest;
import dev.holdfast.v1.ListOrdersResponse;
import dev.holdfast.v1.OrderServiceGrpc;
import dev.holdfast.v1.UpdateOrderRequest;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Optional;

/** OrderService, and orders and their notes as messages. */
final class OrderEndpoint extends OrderServiceGrpc.OrderServiceImplBase {
  private static final Enums<PaymentStatus, dev.holdfast.v1.PaymentStatus> STATUSES =
      new Enums<>(PaymentStatus.class, dev.holdfast.v1.PaymentStatus.class, "PAYMENT_STATUS_");

  static final KindMessages<Order, dev.holdfast.v1.Order> ORDERS =
      new KindMessages<>(
          Order.KIND,
          dev.holdfast.v1.Order.getDefaultInstance(),
          List.of(
              FieldBinding.text(
                  Order.CUSTOMER,
                  m -> m.hasCustomer(),
                  m -> m.getCustomer(),
                  Order.CUSTOMER.parse()),
              FieldBinding.of(Order.TOTAL, m -> m.hasTotal(), m -> WellKnown.money(m.getTotal())),
              FieldBinding.of(
                  Order.STATUS,
                  m -> m.getPaymentStatusValue() != 0,
                  m -> STATUSES.read(m.getPaymentStatus()))),
          OrderEndpoint::content);

  static final KindMessages<OrderNote, dev.holdfast.v1.OrderNote> NOTES =
      new KindMessages<>(
          OrderNote.KIND,
          dev.holdfast.v1.OrderNote.getDefaultInstance(),
          List.of(
              FieldBinding.text(
                  OrderNote.TEXT, m -> m.hasText(), m -> m.getText(), OrderNote::new)),
          note -> dev.holdfast.v1.OrderNote.newBuilder().setText(note.text()));

  private final RecordMethods methods;

  OrderEndpoint(RecordMethods methods) {
    this.methods = methods;
  }

  private static Message.Builder content(Order order) {
    var message =
        dev.holdfast.v1.Order.newBuilder()
            .setCustomer(order.customer().value())
            .setPaymentStatus(STATUSES.message(order.status()));
    Optional.ofNullable(order.total()).map(WellKnown::message).ifPresent(message::setTotal);
    return message;
  }

  @Override
  public void createOrder(CreateOrderRequest request, StreamObserver<dev.holdfast.v1.Order> reply) {
    methods.write(ORDERS, request, reply);
  }

  @Override
  public void getOrder(GetOrderRequest request, StreamObserver<dev.holdfast.v1.Order> reply) {
    methods.get(ORDERS, request, reply);
  }

  @Override
  public void listOrders(ListOrdersRequest request, StreamObserver<ListOrdersResponse> reply) {
    RequestValidator validator = new RequestValidator();
    var customer = validator.optional("customer", request.getCustomer(), Order.CUSTOMER.parse());
    methods.list(
        ORDERS,
        request,
        validator,
        () -> customer.get().map(Order::search).orElse(SearchKeys.NONE),
        (page, next) ->
            ListOrdersResponse.newBuilder().addAllOrders(page).setNextPageToken(next).build(),
        reply);
  }

  @Override
  public void updateOrder(UpdateOrderRequest request, StreamObserver<dev.holdfast.v1.Order> reply) {
    methods.write(ORDERS, request, reply);
  }

  @Override
  public void deleteOrder(DeleteOrderRequest request, StreamObserver<dev.holdfast.v1.Order> reply) {
    methods.write(ORDERS, request, reply);
  }

  @Override
  public void createOrderNote(
      CreateOrderNoteRequest request, StreamObserver<dev.holdfast.v1.OrderNote> reply) {
    methods.write(NOTES, request, reply);
  }

  @Override
  public void listOrderNotes(
      ListOrderNotesRequest request, StreamObserver<ListOrderNotesResponse> reply) {

    methods.list(
        NOTES,
        request,
        new RequestValidator(),
        () -> SearchKeys.NONE,
        (page, next) ->
            ListOrderNotesResponse.newBuilder()
                .addAllOrderNotes(page)
                .setNextPageToken(next)
                .build(),
        reply);
  }
}
