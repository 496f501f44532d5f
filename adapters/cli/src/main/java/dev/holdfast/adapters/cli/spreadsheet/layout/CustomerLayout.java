package dev.holdfast.adapters.cli.spreadsheet.layout;

import com.google.common.collect.Iterables;
import com.google.protobuf.FieldMask;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.UpdateCustomerRequest;
import dev.holdfast.v1.Write;
import java.util.List;
import java.util.Map;

public final class CustomerLayout implements Layout {
  private static final Column DISPLAY_NAME = Column.of("display_name");
  private static final Column EMAIL = Column.of("email");
  private static final Column CREDIT_LIMIT = Column.number("credit_limit");

  @Override
  public String collection() {
    return "customers";
  }

  @Override
  public List<Column> columns() {
    return List.of(
        Column.ID, Column.VERSION, DISPLAY_NAME, EMAIL, CREDIT_LIMIT, Column.currencyOf(amount()));
  }

  @Override
  public Column amount() {
    return CREDIT_LIMIT;
  }

  @Override
  public Column parent() {
    return Column.ID;
  }

  @Override
  public String columnOfRule(String rule) {
    return rule.equals("ATTRIBUTES_LIMIT") ? "attributes" : "";
  }

  @Override
  public boolean hasAttributes() {
    return true;
  }

  @Override
  public Record read(ParsedRow row) {
    var customer = Customer.newBuilder().setName("customers/" + row.id()).setVersion(row.version());
    row.text(DISPLAY_NAME).ifPresent(customer::setDisplayName);
    row.word(EMAIL).ifPresent(customer::setEmail);
    row.money(CREDIT_LIMIT).ifPresent(customer::setCreditLimit);
    row.forEachAttribute(customer::putAttributes);
    return Record.newBuilder().setCustomer(customer).build();
  }

  @Override
  public List<Cell> cells(Record record) {
    Customer customer = record.getCustomer();
    return List.of(
        Cell.id(customer.getName()),
        Cell.number(customer.getVersion()),
        Cell.textOrBlank(customer.getDisplayName()),
        Cell.textOrBlank(customer.getEmail()),
        Cell.amount(customer.getCreditLimit()),
        Cell.textOrBlank(customer.getCreditLimit().getCurrencyCode()));
  }

  @Override
  public Map<String, String> attributes(Record record) {
    return record.getCustomer().getAttributesMap();
  }

  @Override
  public Write create(String id, Record record, String requestId) {
    var request =
        CreateCustomerRequest.newBuilder()
            .setCustomerId(id)
            .setCustomer(record.getCustomer())
            .setRequestId(requestId);
    return Write.newBuilder().setCreateCustomer(request).build();
  }

  @Override
  public Write update(Record record, FieldMask mask, boolean merge, String requestId) {
    var request =
        UpdateCustomerRequest.newBuilder()
            .setCustomer(record.getCustomer())
            .setUpdateMask(mask)
            .setMerge(merge)
            .setRequestId(requestId);
    return Write.newBuilder().setUpdateCustomer(request).build();
  }

  @Override
  public Iterable<Record> list(HoldfastClient client) {
    return Iterables.transform(
        client.list(ListCustomersRequest.newBuilder().setPageSize(PAGE_SIZE).build()),
        customer -> Record.newBuilder().setCustomer(customer).build());
  }
}
