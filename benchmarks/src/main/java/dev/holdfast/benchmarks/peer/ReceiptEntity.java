package dev.holdfast.benchmarks.peer;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The request-id row. Its key stops a retry from applying twice, at no cost of a look-up. */
@Entity
@Table(name = "receipts")
class ReceiptEntity {
  @Id
  @Column(columnDefinition = "text COLLATE \"C\"")
  String requestId = "";

  String name = "";
  long newVersion;

  ReceiptEntity() {}

  ReceiptEntity(String requestId, String name, long newVersion) {
    this.requestId = requestId;
    this.name = name;
    this.newVersion = newVersion;
  }
}
