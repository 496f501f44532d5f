package dev.holdfast.adapters.cli.spreadsheet.layout;

import com.google.protobuf.Message;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.ListOrdersRequest;
import dev.holdfast.v1.Order;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine.TypeConversionException;

/** A kind that the commands know by name: its columns, and the call that lists its records. */
public record BuiltInKind(
    Layout layout, Function<HoldfastClient, Iterable<? extends Message>> lister) {
  /** The most that the service returns. */
  private static final int PAGE_SIZE = 1000;

  private static final LayoutHints CUSTOMER =
      new LayoutHints(
          Set.of("email"), Map.of(), Map.of(), Map.of("ATTRIBUTES_LIMIT", "attributes"));
  private static final LayoutHints ORDER =
      new LayoutHints(
          Set.of(),
          Map.of("customer", "customers"),
          Map.of("payment_status", "PENDING"),
          Map.of(
              "CUSTOMER_FIXED",
              "customer_id",
              "PAYMENT_TRANSITION",
              "payment_status",
              "TOTAL_FIXED",
              "total"));

  public static BuiltInKind named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "customers" ->
          new BuiltInKind(
              new Layout("customers", Customer.getDefaultInstance(), CUSTOMER),
              client ->
                  client.list(ListCustomersRequest.newBuilder().setPageSize(PAGE_SIZE).build()));
      case "orders" ->
          new BuiltInKind(
              new Layout("orders", Order.getDefaultInstance(), ORDER),
              client -> client.list(ListOrdersRequest.newBuilder().setPageSize(PAGE_SIZE).build()));
      default ->
          throw new TypeConversionException(
              "expected one of [CUSTOMERS, ORDERS] (case-insensitive) but was '" + name + "'");
    };
  }
}
