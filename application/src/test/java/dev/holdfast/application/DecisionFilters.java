package dev.holdfast.application;

import dev.holdfast.application.port.JournalPort;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import java.time.Instant;

/** Builds a query for decisions from only the filters that a test cares about. */
public final class DecisionFilters {
  private RecordName name;
  private String prefix;
  private Operator operator;
  private Verdict verdict;
  private String changedPath;
  private String requestId;
  private Instant start;
  private Instant end;

  public DecisionFilters name(RecordName name) {
    this.name = name;
    return this;
  }

  public DecisionFilters prefix(String prefix) {
    this.prefix = prefix;
    return this;
  }

  public DecisionFilters operator(String operator) {
    this.operator = new Operator(operator);
    return this;
  }

  public DecisionFilters verdict(Verdict verdict) {
    this.verdict = verdict;
    return this;
  }

  public DecisionFilters changedPath(String changedPath) {
    this.changedPath = changedPath;
    return this;
  }

  public DecisionFilters requestId(String requestId) {
    this.requestId = requestId;
    return this;
  }

  public DecisionFilters between(Instant start, Instant end) {
    this.start = start;
    this.end = end;
    return this;
  }

  public JournalPort.DecisionQuery query() {
    return new JournalPort.DecisionQuery(
        name, prefix, operator, verdict, changedPath, requestId, start, end);
  }
}
