package dev.holdfast.adapters.cli.spreadsheet.layout;

import com.google.common.collect.Iterables;
import com.google.protobuf.FieldMask;
import dev.holdfast.adapters.cli.spreadsheet.cell.BadCellException;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.CreateOrderRequest;
import dev.holdfast.v1.ListOrdersRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.PaymentStatus;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.UpdateOrderRequest;
import dev.holdfast.v1.Write;
import java.util.List;
import java.util.Locale;
import java.util.Map;

final class OrderLayout implements Layout {
  private static final Column CUSTOMER_ID = Column.of("customer_id", "customer");
  private static final Column TOTAL = Column.number("total");
  private static final Column PAYMENT_STATUS = Column.of("payment_status");
  private static final String STATUS_PREFIX = "PAYMENT_STATUS_";

  @Override
  public String collection() {
    return "orders";
  }

  @Override
  public List<Column> columns() {
    return List.of(
        Column.ID, Column.VERSION, CUSTOMER_ID, TOTAL, Column.currencyOf(amount()), PAYMENT_STATUS);
  }

  @Override
  public Column amount() {
    return TOTAL;
  }

  @Override
  public Column parent() {
    return CUSTOMER_ID;
  }

  @Override
  public String columnOfRule(String rule) {
    return switch (rule) {
      case "CUSTOMER_FIXED" -> CUSTOMER_ID.name();
      case "PAYMENT_TRANSITION" -> PAYMENT_STATUS.name();
      case "TOTAL_FIXED" -> TOTAL.name();
      default -> "";
    };
  }

  @Override
  public boolean hasAttributes() {
    return false;
  }

  @Override
  public Record read(ParsedRow row) {
    var order = Order.newBuilder().setName("orders/" + row.id()).setVersion(row.version());
    row.word(CUSTOMER_ID).ifPresent(id -> order.setCustomer("customers/" + id));
    row.money(TOTAL).ifPresent(order::setTotal);
    row.parse(PAYMENT_STATUS, OrderLayout::status).ifPresent(order::setPaymentStatus);
    return Record.newBuilder().setOrder(order).build();
  }

  @Override
  public Record withDefaults(Record record) {
    var order = record.getOrder().toBuilder();
    if (order.getPaymentStatus() == PaymentStatus.PAYMENT_STATUS_UNSPECIFIED) {
      order.setPaymentStatus(PaymentStatus.PAYMENT_STATUS_PENDING);
    }
    return Record.newBuilder().setOrder(order).build();
  }

  private static PaymentStatus status(String cell) {
    String name = STATUS_PREFIX + cell.toUpperCase(Locale.ROOT).replace(STATUS_PREFIX, "");
    var status = PaymentStatus.getDescriptor().findValueByName(name);
    if (status == null || status.getNumber() == PaymentStatus.PAYMENT_STATUS_UNSPECIFIED_VALUE) {
      throw new BadCellException("is not PENDING, AUTHORIZED, PAID, REFUNDED or CANCELLED.");
    }
    return PaymentStatus.valueOf(status);
  }

  @Override
  public List<Cell> cells(Record record) {
    Order order = record.getOrder();
    return List.of(
        Cell.id(order.getName()),
        Cell.number(order.getVersion()),
        Cell.id(order.getCustomer()),
        Cell.amount(order.getTotal()),
        Cell.textOrBlank(order.getTotal().getCurrencyCode()),
        Cell.text(order.getPaymentStatus().name().replace(STATUS_PREFIX, "")));
  }

  @Override
  public Map<String, String> attributes(Record record) {
    return Map.of();
  }

  @Override
  public Write create(String id, Record record, String requestId) {
    var request =
        CreateOrderRequest.newBuilder()
            .setOrderId(id)
            .setOrder(record.getOrder())
            .setRequestId(requestId);
    return Write.newBuilder().setCreateOrder(request).build();
  }

  @Override
  public Write update(Record record, FieldMask mask, boolean merge, String requestId) {
    var request =
        UpdateOrderRequest.newBuilder()
            .setOrder(record.getOrder())
            .setUpdateMask(mask)
            .setMerge(merge)
            .setRequestId(requestId);
    return Write.newBuilder().setUpdateOrder(request).build();
  }

  @Override
  public Iterable<Record> list(HoldfastClient client) {
    return Iterables.transform(
        client.list(ListOrdersRequest.newBuilder().setPageSize(PAGE_SIZE).build()),
        order -> Record.newBuilder().setOrder(order).build());
  }
}
