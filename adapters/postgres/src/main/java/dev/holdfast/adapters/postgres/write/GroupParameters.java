package dev.holdfast.adapters.postgres.write;

import dev.holdfast.adapters.postgres.format.Micros;
import dev.holdfast.adapters.postgres.format.ReservationJson;
import dev.holdfast.adapters.postgres.format.StoredJson;
import dev.holdfast.adapters.postgres.sql.Columns;
import dev.holdfast.application.port.WritePort.Locks;
import dev.holdfast.application.port.WritePort.RowChange;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.kind.SearchKeys;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.reservation.Grant;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.reservation.ReservationState;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A group's rows and journal entries, as the arrays that its one statement takes. */
final class GroupParameters {
  /** A revision goes into its row and into the journal, but becomes JSON once. */
  private final IdentityHashMap<Revision, String> json = new IdentityHashMap<>();

  private final Map<String, Object> parameters = new HashMap<>(128);

  /** A row to write, with what is derived from it. */
  private record Changed(
      long expected, Revision revision, ReservationState reservationState, SearchKeys keys) {
    static Changed of(RowChange change) {
      Revision revision = change.after().revision();
      return new Changed(
          change.before() == null ? 0 : change.before().revision().version().number(),
          revision,
          change.after().reservationState(),
          change.keys());
    }

    boolean revises() {
      return revision.version().number() != expected;
    }

    Optional<Reservation> indexed() {
      return Optional.ofNullable(reservationState.grant())
          .filter(grant -> !grant.lapseRecorded())
          .map(Grant::reservation);
    }
  }

  private GroupParameters() {}

  /**
   * @param announce whether to hand the group to the feed
   */
  static Map<String, Object> of(Locks locks, GroupPart part, boolean announce) {
    List<JournalEntry> entries = part.entries();
    GroupParameters group = new GroupParameters();
    group.parameters.put("now", locks.now().atOffset(ZoneOffset.UTC));
    group.parameters.put("group", locks.group());
    group.parameters.put("announce", announce);
    group.parameters.put("firstSeq", part.firstSeq());
    group.parameters.put("lastSeq", part.firstSeq() + entries.size() - 1);
    List<Changed> created = new ArrayList<>();
    List<Changed> updated = new ArrayList<>();
    part.changes()
        .forEach(change -> (change.before() == null ? created : updated).add(Changed.of(change)));
    group.addRows("new_", created);
    group.addRows("old_", updated);
    group.addDecisions(entries.stream().map(JournalEntry::decision).toList());
    group.addRevisionsAndReceipts(entries);
    return group.parameters;
  }

  private void addRows(String of, List<Changed> rows) {
    new Columns<>(rows, parameters)
        .with(of + "rows", rows.size())
        .text(of + "name", row -> row.revision().name().value())
        .number(of + "expected_version", Changed::expected)
        .number(of + "version", row -> row.revision().version().number())
        .flag(of + "deleted", row -> row.revision().deleted())
        .text(of + "updated_by", row -> row.revision().updatedBy().name())
        .text(of + "fields", row -> row.revises() ? fields(row.revision()) : null)
        .text(of + "lookup", row -> row.keys().lookup())
        .text(of + "label", row -> row.keys().label())
        .number(of + "fence", row -> row.reservationState().fence().number())
        .text(of + "custody", row -> ReservationJson.write(row.reservationState()))
        .text(of + "locked_by", row -> row.indexed().map(r -> r.holder().name()).orElse(null))
        .text(
            of + "locked_until",
            row -> row.indexed().map(r -> r.expireTime().toString()).orElse(null));
  }

  private void addDecisions(List<Decision> decisions) {
    new Columns<>(decisions, parameters)
        .number("unit", d -> d.commit().unit())
        .text("name", d -> d.name().value())
        .number("expected_version", d -> d.evidence().expected().number())
        .number("actual_version", d -> d.evidence().actual().number())
        .number("lock_wait_micros", d -> TimeUnit.MICROSECONDS.convert(d.lockWait()))
        .flag("released", Decision::released)
        .flag("is_event", Decision::isEvent)
        .text("action", d -> d.evidence().action().name())
        .text("verdict", d -> d.verdict().name())
        .text("reason", d -> d.reason() == null ? null : d.reason().name())
        .text("entry", d -> d.origin().entry())
        .text("caller", d -> d.origin().actor().caller().name())
        .text("operator", d -> d.origin().operator().name())
        .text(
            "request_id",
            d -> d.origin().requestId() == null ? null : d.origin().requestId().value())
        .text("comment", Decision::comment)
        .text("changed_paths", d -> StoredJson.write(d.changedPaths()))
        .text("circumstances", d -> ReservationJson.write(d.evidence()))
        .text("occupancy", d -> ReservationJson.write(d.reservationAfter()));
  }

  private void addRevisionsAndReceipts(List<JournalEntry> entries) {
    new Columns<>(entries, parameters)
        .number("version", e -> e.revision() == null ? 0 : e.revision().version().number())
        .flag("deleted", e -> e.revision() != null && e.revision().deleted())
        .number(
            "create_micros", e -> e.newRevision().map(r -> Micros.of(r.createTime())).orElse(0L))
        .text("fields", e -> e.newRevision().map(this::fields).orElse(null))
        .text(
            "fingerprint",
            e -> e.receipt() == null ? null : e.receipt().fingerprint().value().toString())
        .number("receipt_part", e -> e.receipt() == null ? -1 : e.receipt().index());
  }

  private String fields(Revision revision) {
    return json.computeIfAbsent(revision, r -> StoredJson.write(r.fields().asMap()));
  }
}
