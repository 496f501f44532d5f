package dev.holdfast.adapters.api.service;

import com.google.protobuf.Message;
import dev.holdfast.domain.customer.Attributes;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.customer.DisplayName;
import dev.holdfast.domain.customer.Email;
import dev.holdfast.domain.record.Text;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.CustomerServiceGrpc;
import dev.holdfast.v1.DeleteCustomerRequest;
import dev.holdfast.v1.GetCustomerRequest;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.ListCustomersResponse;
import dev.holdfast.v1.UpdateCustomerRequest;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Optional;

/** CustomerService, and customers as messages. */
final class CustomerEndpoint extends CustomerServiceGrpc.CustomerServiceImplBase {
  static final KindMessages<Customer, dev.holdfast.v1.Customer> CUSTOMERS =
      new KindMessages<>(
          Customer.KIND,
          dev.holdfast.v1.Customer.getDefaultInstance(),
          List.of(
              FieldBinding.text(
                  Customer.DISPLAY_NAME,
                  m -> m.hasDisplayName(),
                  m -> m.getDisplayName(),
                  DisplayName::new),
              FieldBinding.text(Customer.EMAIL, m -> m.hasEmail(), m -> m.getEmail(), Email::of),
              FieldBinding.of(
                  Customer.CREDIT_LIMIT,
                  m -> m.hasCreditLimit(),
                  m -> WellKnown.money(m.getCreditLimit())),
              new FieldBinding.Entries<>(
                  Customer.ATTRIBUTES, m -> m.getAttributesMap(), Attributes::check)),
          CustomerEndpoint::content);

  private final RecordMethods methods;

  CustomerEndpoint(RecordMethods methods) {
    this.methods = methods;
  }

  private static Message.Builder content(Customer customer) {
    var message =
        dev.holdfast.v1.Customer.newBuilder()
            .setDisplayName(customer.displayName().value())
            .putAllAttributes(customer.attributes().values());
    Optional.ofNullable(customer.email()).map(Email::value).ifPresent(message::setEmail);
    Optional.ofNullable(customer.creditLimit())
        .map(WellKnown::message)
        .ifPresent(message::setCreditLimit);
    return message;
  }

  @Override
  public void createCustomer(
      CreateCustomerRequest request, StreamObserver<dev.holdfast.v1.Customer> reply) {
    methods.write(CUSTOMERS, request, reply);
  }

  @Override
  public void getCustomer(
      GetCustomerRequest request, StreamObserver<dev.holdfast.v1.Customer> reply) {
    methods.get(CUSTOMERS, request, reply);
  }

  @Override
  public void listCustomers(
      ListCustomersRequest request, StreamObserver<ListCustomersResponse> reply) {
    RequestValidator validator = new RequestValidator();
    var email =
        validator.optional("email", request.getEmail(), text -> Text.upTo(Email.MAX_LENGTH, text));
    var prefix =
        validator.optional(
            "display_name_prefix",
            request.getDisplayNamePrefix(),
            text -> Text.upTo(DisplayName.MAX_LENGTH, text));
    methods.list(
        CUSTOMERS,
        request,
        validator,
        () -> Customer.search(email.get().orElse(null), prefix.get().orElse(null)),
        (page, next) ->
            ListCustomersResponse.newBuilder().addAllCustomers(page).setNextPageToken(next).build(),
        reply);
  }

  @Override
  public void updateCustomer(
      UpdateCustomerRequest request, StreamObserver<dev.holdfast.v1.Customer> reply) {
    methods.write(CUSTOMERS, request, reply);
  }

  @Override
  public void deleteCustomer(
      DeleteCustomerRequest request, StreamObserver<dev.holdfast.v1.Customer> reply) {
    methods.write(CUSTOMERS, request, reply);
  }
}
