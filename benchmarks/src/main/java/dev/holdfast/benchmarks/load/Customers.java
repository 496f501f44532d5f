package dev.holdfast.benchmarks.load;

import com.google.type.Money;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.UpdateCustomerRequest;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** The benchmark's customers, known by number, and the save that every contender is asked for. */
public final class Customers {
  public static final String PREFIX = "customers/";

  private Customers() {}

  public static String name(int number) {
    return PREFIX + "c" + number;
  }

  /** A customer with five attributes. */
  public static Customer customer(int number) {
    return Customer.newBuilder()
        .setName(name(number))
        .setDisplayName("Customer " + number + " Ltd")
        .setEmail("accounts" + number + "@example.com")
        .setCreditLimit(dollars(0))
        .putAttributes("city", "City " + number % 1_000)
        .putAttributes("phone", "+1 555 " + (1_000_000 + number))
        .putAttributes("segment", number % 3 == 0 ? "corporate" : "retail")
        .putAttributes("branch", "B" + number % 200)
        .putAttributes("address", number + " Harbour Street")
        .build();
  }

  /** Sets the credit limit to the version seen, so that no save leaves it as it was. */
  public static UpdateCustomerRequest.Builder raiseLimit(int number, long version) {
    return update(seen(number, version).setCreditLimit(dollars(version)));
  }

  public static Money dollars(long units) {
    return Money.newBuilder().setCurrencyCode("USD").setUnits(units).build();
  }

  /** As random as a UUID, without the cost of a secure source. */
  public static String requestId() {
    var random = ThreadLocalRandom.current();
    return new UUID(random.nextLong(), random.nextLong()).toString();
  }

  static Customer.Builder seen(int number, long version) {
    return Customer.newBuilder().setName(name(number)).setVersion(version);
  }

  public static UpdateCustomerRequest.Builder update(Customer.Builder change) {
    return UpdateCustomerRequest.newBuilder().setCustomer(change).setRequestId(requestId());
  }
}
