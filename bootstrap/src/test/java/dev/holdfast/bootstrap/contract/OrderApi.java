package dev.holdfast.bootstrap.contract;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.holdfast.v1.CreateOrderRequest;
import dev.holdfast.v1.CreateRecordRequest;
import dev.holdfast.v1.DeleteOrderRequest;
import dev.holdfast.v1.DeleteRecordRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.UpdateOrderRequest;
import dev.holdfast.v1.UpdateRecordRequest;
import java.util.Optional;

/**
 * The ways to reach orders. A test writes OrderService's requests, and each way translates them.
 */
enum OrderApi {
  ORDER_SERVICE,
  RECORD_SERVICE,
  /** The orders of shop.proto, which have no Java. */
  DECLARED;

  String collection() {
    return this == DECLARED ? "purchases" : "orders";
  }

  /** What this way sends in place of a request of OrderService. Any other stays as it is. */
  Message.Builder request(Message.Builder request) {
    if (this == ORDER_SERVICE) {
      return request;
    } else if (request instanceof CreateOrderRequest.Builder create) {
      return withFieldsOf(create, CreateRecordRequest.newBuilder())
          .setCollection(collection())
          .setRecordId(create.getOrderId())
          .setRecord(wrap(create.getOrder()));
    } else if (request instanceof UpdateOrderRequest.Builder update) {
      return withFieldsOf(update, UpdateRecordRequest.newBuilder())
          .setRecord(wrap(update.getOrder()));
    }
    return request instanceof DeleteOrderRequest.Builder
        ? withFieldsOf(request, DeleteRecordRequest.newBuilder())
        : request;
  }

  /** Creates, updates or deletes an order. */
  Order send(OperatorStubs by, Message.Builder request) {
    Message.Builder sent = request(request);
    if (sent instanceof CreateOrderRequest.Builder create) {
      return by.send(create);
    } else if (sent instanceof UpdateOrderRequest.Builder update) {
      return by.send(update);
    } else if (sent instanceof DeleteOrderRequest.Builder delete) {
      return by.send(delete);
    } else if (sent instanceof CreateRecordRequest.Builder create) {
      return unwrap(by.records().createRecord(create.build()));
    } else if (sent instanceof UpdateRecordRequest.Builder update) {
      return unwrap(by.records().updateRecord(update.build()));
    }
    return unwrap(by.records().deleteRecord((DeleteRecordRequest) sent.build()));
  }

  /** The order as it is now, deleted or not. */
  Order reread(OperatorStubs by, Order order) {
    return this == ORDER_SERVICE ? by.reread(order) : unwrap(by.get(order.getName()));
  }

  /** How an error names one of the order's fields. */
  String path(String field) {
    return (this == DECLARED ? "record." : "order.") + field;
  }

  Record wrap(Order order) {
    return this == DECLARED
        ? declared("shop.v1.Order", order)
        : Record.newBuilder().setOrder(order).build();
  }

  Order unwrap(Record record) {
    if (this != DECLARED) {
      return record.getOrder();
    }
    try {
      return Order.parseFrom(record.getDeclared().getValue());
    } catch (InvalidProtocolBufferException e) {
      throw new AssertionError(e);
    }
  }

  /** A record of a declared type whose fields have an order's numbers. */
  static Record declared(String type, Order values) {
    return Record.newBuilder()
        .setDeclared(
            Any.newBuilder()
                .setTypeUrl("type.googleapis.com/" + type)
                .setValue(values.toByteString()))
        .build();
  }

  /** Copies the fields that both have, such as the request id. */
  private static <B extends Message.Builder> B withFieldsOf(Message.Builder from, B to) {
    from.getAllFields()
        .forEach(
            (field, value) ->
                Optional.ofNullable(to.getDescriptorForType().findFieldByName(field.getName()))
                    .ifPresent(same -> to.setField(same, value)));
    return to;
  }
}
