package dev.holdfast.application.verify;

import dev.holdfast.application.port.AuditPort;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.journal.audit.AuditEntry;
import dev.holdfast.domain.journal.audit.Finding;
import dev.holdfast.domain.journal.audit.JournalAudit;
import dev.holdfast.domain.journal.audit.RowComparison;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of Verify, a page at a time: first every row beside its last revision, then the journal.
 * It holds no transaction between pages. Writers cause no false alarm, because a row and its
 * revision are compared in one snapshot, and revisions are only ever added at a record's end.
 */
public final class Verification {
  private final AuditPort store;
  private final Function<Supplier<Progress>, CompletableFuture<Progress>> runner;
  private final JournalAudit audit = new JournalAudit();

  private long estimatedTotal = -1;
  private long records;
  private long decisions;
  private boolean rowsDone;
  private @Nullable String after;

  /** How far the run has come, and what its latest page showed. */
  public record Progress(
      long records, long decisions, long estimatedTotal, List<Finding> findings, boolean done) {}

  Verification(AuditPort store, Function<Supplier<Progress>, CompletableFuture<Progress>> runner) {
    this.store = store;
    this.runner = runner;
  }

  /** Checks the next page. Call it again only once that is done. */
  public CompletableFuture<Progress> next() {
    return runner.apply(this::progress);
  }

  private Progress progress() {
    if (estimatedTotal < 0) {
      estimatedTotal = store.estimatedSize();
    }
    List<Finding> findings = new ArrayList<>();
    boolean done = false;
    if (rowsDone) {
      Page<AuditEntry> page = store.entries(after);
      page.items().forEach(entry -> findings.addAll(audit.check(entry)));
      decisions += page.items().size();
      after = page.next();
      done = after == null;
    } else {
      Page<RowComparison> page = store.rows(after);
      page.items().forEach(row -> row.finding().ifPresent(findings::add));
      records += page.items().size();
      after = page.next();
      rowsDone = after == null;
    }
    return new Progress(
        records, decisions, Math.max(estimatedTotal, records + decisions), findings, done);
  }
}
