package dev.holdfast.bootstrap.faults;

import com.google.protobuf.Timestamp;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.Event;
import dev.holdfast.v1.Verdict;
import java.time.Instant;
import java.util.List;

/**
 * A change to a record or its reservation, as the journal or the watch has it.
 *
 * @param marks the record's after a save, and otherwise none
 */
record ObservedChange(
    String name,
    long version,
    Verdict verdict,
    String operator,
    String request,
    Instant time,
    List<String> marks) {

  ObservedChange {
    name = name.intern();
    operator = operator.intern();
    request = request.intern();
    marks = saves(verdict) ? marks : List.of();
  }

  static ObservedChange of(Event event) {
    Decision decision = event.getDecision();
    Customer customer = event.getRecord().getCustomer();
    return new ObservedChange(
        decision.getName(),
        customer.getVersion(),
        decision.getVerdict(),
        decision.getOperator(),
        decision.getRequestId(),
        instant(decision.getDecideTime()),
        History.marksIn(customer.getAttributesMap()));
  }

  boolean isSave() {
    return saves(verdict);
  }

  private static boolean saves(Verdict verdict) {
    return verdict == Verdict.VERDICT_SAVED || verdict == Verdict.VERDICT_MERGED;
  }

  static Instant instant(Timestamp time) {
    return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
  }
}
