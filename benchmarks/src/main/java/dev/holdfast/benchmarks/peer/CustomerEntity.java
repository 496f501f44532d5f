package dev.holdfast.benchmarks.peer;

import com.google.type.Money;
import dev.holdfast.v1.Customer;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.time.Instant;
import java.util.Map;
import org.hibernate.envers.Audited;
import org.hibernate.envers.NotAudited;
import org.jspecify.annotations.Nullable;

/** A customer as Hibernate keeps it. Envers copies each version to an audit table. */
@Entity
@Audited
@Table(name = "customers", options = "WITH (fillfactor = 80)")
class CustomerEntity {
  @Id
  @Column(columnDefinition = "text COLLATE \"C\"")
  private String name = "";

  @Version private long version = 1;
  private String displayName = "";
  private String email = "";
  private long creditLimit;
  private String currency = "";

  @Column(columnDefinition = "text")
  private String attributes = "{}";

  @NotAudited private @Nullable String lockToken;
  @NotAudited private @Nullable Instant lockedUntil;

  CustomerEntity() {}

  CustomerEntity(Customer customer) {
    name = customer.getName();
    displayName = customer.getDisplayName();
    email = customer.getEmail();
    apply(customer);
  }

  long version() {
    return version;
  }

  boolean admits(String token) {
    boolean held = lockedUntil != null && lockedUntil.isAfter(Instant.now());
    return held ? token.equals(lockToken) : token.isEmpty();
  }

  /** Sets the limit and the attributes that are present, and ends any reservation. */
  final void apply(Customer change) {
    if (change.hasCreditLimit()) {
      creditLimit = change.getCreditLimit().getUnits();
      currency = change.getCreditLimit().getCurrencyCode();
    }
    if (change.getAttributesCount() > 0) {
      Map<String, String> all = Attributes.read(attributes);
      all.putAll(change.getAttributesMap());
      attributes = Attributes.write(all);
    }
    lockToken = null;
    lockedUntil = null;
  }

  Customer toMessage() {
    return Customer.newBuilder()
        .setName(name)
        .setVersion(version)
        .setDisplayName(displayName)
        .setEmail(email)
        .setCreditLimit(Money.newBuilder().setUnits(creditLimit).setCurrencyCode(currency))
        .putAllAttributes(Attributes.read(attributes))
        .build();
  }
}
