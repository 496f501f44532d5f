package dev.holdfast.bootstrap;

import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.GetCustomerRequest;
import dev.holdfast.v1.UpdateCustomerRequest;

/** One customer, for tests that need a record but are about something else. */
final class Ada {
  static final String NAME = "customers/ada";

  private Ada() {}

  static Customer create(HoldfastClient client) {
    return client
        .customers()
        .createCustomer(
            CreateCustomerRequest.newBuilder()
                .setCustomerId("ada")
                .setCustomer(Customer.newBuilder().setDisplayName("Ada Lovelace"))
                .build());
  }

  static Customer read(HoldfastClient client) {
    return client.customers().getCustomer(GetCustomerRequest.newBuilder().setName(NAME).build());
  }

  static Customer rename(HoldfastClient client, long version, String displayName) {
    return client.customers().updateCustomer(renaming(version, displayName));
  }

  static UpdateCustomerRequest renaming(long version, String displayName) {
    return UpdateCustomerRequest.newBuilder()
        .setCustomer(
            Customer.newBuilder().setName(NAME).setVersion(version).setDisplayName(displayName))
        .build();
  }
}
