package dev.holdfast.domain.decision;

import static java.util.Objects.requireNonNull;

import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.kind.Links;
import dev.holdfast.domain.kind.Relations;
import dev.holdfast.domain.kind.Violation;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.StoredRecord;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges what a unit does across records: unique keys, references and totals. Like the rules, it
 * looks only at the unit's net change, so two records may swap their unique values.
 */
final class LinkPolicy {
  private final DecisionContext context;
  private final Snapshot snapshot;
  private final BiConsumer<RecordName, RefusalDetail> refuse;

  /**
   * The records that the unit saves, and the owners of the totals that change, as it leaves them.
   */
  private final Map<RecordName, StoredRecord> after = new LinkedHashMap<>();

  /** For each record whose total rules must be asked, the saved record that is to blame. */
  private final Map<RecordName, RecordName> totalsToCheck = new LinkedHashMap<>();

  private final Map<RecordName, Map<IndexKey, Index>> gained = new HashMap<>();
  private final Set<RecordName> neededNames = new HashSet<>();
  private final Set<IndexKey> neededKeys = new HashSet<>();

  LinkPolicy(DecisionContext context, BiConsumer<RecordName, RefusalDetail> refuse) {
    this.context = context;
    this.snapshot = context.snapshot();
    Set<RecordName> refused = new HashSet<>();
    this.refuse =
        (name, detail) -> {
          if (refused.add(name)) {
            refuse.accept(name, detail);
          }
        };
  }

  /** Stored records may break a total's rule, so only keys and references can refuse it. */
  static CommitPlan relink(DecisionContext context) {
    Evidence evidence = context.evidence(context.write(0));
    List<Refusal> refusals = new ArrayList<>();
    LinkPolicy policy =
        new LinkPolicy(
            context, (name, detail) -> refusals.add(context.refusal(0, evidence, detail)));
    Collection<StoredRecord> linked =
        policy.link(Stream.ofNullable(context.snapshot().record(context.write(0).name())).toList());
    return refusals.isEmpty()
        ? new CommitPlan(new Outcome.Accepted(List.of()), List.copyOf(linked), List.of(), null)
        : context.refuse(refusals);
  }

  /** Takes the records that the unit saves, and returns those whose links change. */
  Collection<StoredRecord> decide(List<StoredRecord> saved) {
    Collection<StoredRecord> linked = link(saved);
    totalsToCheck.forEach(
        (owner, blamed) ->
            TotalRules.check(
                    snapshot.catalog().kindOf(owner),
                    snapshot.record(owner),
                    current(owner),
                    context.unit().origin().actor(),
                    snapshot.budget())
                .ifPresent(
                    violation ->
                        refuse.accept(
                            blamed,
                            owner.equals(blamed)
                                ? new RefusalDetail.RuleBroken(violation)
                                : new RefusalDetail.TotalBroken(owner, violation))));
    return linked;
  }

  private Collection<StoredRecord> link(List<StoredRecord> saved) {
    List<StoredRecord> related =
        saved.stream()
            .filter(record -> !relationsOf(record).isEmpty() || !record.links().equals(Links.NONE))
            .toList();
    if (related.isEmpty()) {
      return List.of();
    }
    saved.forEach(record -> after.put(record.name(), record));
    related.forEach(this::workOutLinks);
    snapshot.require(neededNames, neededKeys);
    for (StoredRecord record : related) {
      gained
          .getOrDefault(record.name(), Map.of())
          .forEach((key, index) -> checkGained(record, key, index));
      referencesToDeleted(record)
          .forEach(
              (key, index) ->
                  otherHolder(key, record.name())
                      .ifPresent(
                          other ->
                              refuse.accept(
                                  record.name(),
                                  new RefusalDetail.HeldBy(
                                      RefusalReason.RECORD_IN_USE, index, other))));
      moveShares(record);
    }
    return after.values().stream()
        .filter(record -> !record.links().equals(linksBefore(record.name())))
        .toList();
  }

  private void workOutLinks(StoredRecord record) {
    Relations relations = relationsOf(record);
    Map<IndexKey, Index> keys = relations.keysOf(record.revision());
    Links next;
    try {
      next =
          new Links(
              Set.copyOf(keys.keySet()),
              relations.sharesOf(record.revision(), snapshot.budget()),
              record.links().totals());
    } catch (InvalidValueException cannotCount) {
      refuse.accept(record.name(), RefusalDetail.RuleBroken.of(cannotCount));
      return;
    }
    after.put(record.name(), record.with(next));
    StoredRecord before = snapshot.record(record.name());
    keys.keySet()
        .removeIf(key -> record.revision().deleted() || (before != null && before.holds(key)));
    gained.put(record.name(), keys);
    keys.forEach(
        (key, index) -> {
          index.targetOf(record.name(), record.revision().fields()).ifPresent(neededNames::add);
          if (index.role() == Index.Role.UNIQUE) {
            neededKeys.add(key);
          }
        });
    neededKeys.addAll(referencesToDeleted(record).keySet());
    changesOfShares(record).keySet().forEach(share -> neededNames.add(share.owner()));
    if (!relations.totals().isEmpty()) {
      totalsToCheck.put(record.name(), record.name());
    }
  }

  private void checkGained(StoredRecord record, IndexKey key, Index index) {
    RecordName name = record.name();
    if (index.role() == Index.Role.UNIQUE) {
      otherHolder(key, name)
          .ifPresent(
              other ->
                  refuse.accept(
                      name, new RefusalDetail.HeldBy(RefusalReason.KEY_TAKEN, index, other)));
    } else if (index.role() == Index.Role.REFERENCE) {
      RecordName target = index.targetOf(name, record.revision().fields()).orElse(null);
      StoredRecord found = target == null ? null : current(target);
      if (target == null) {
        refuse.accept(
            name,
            new RefusalDetail.RuleBroken(
                Violation.ofField(index.paths().get(0), "must be " + index.target())));
      } else if (found == null || found.revision().deleted()) {
        refuse.accept(
            name,
            new RefusalDetail.ParentMissing(
                found == null ? RefusalReason.RECORD_NOT_FOUND : RefusalReason.RECORD_DELETED,
                target));
      }
    }
  }

  /** If the unit deletes the record: the keys that records which refer to it would have. */
  private Map<IndexKey, Index> referencesToDeleted(StoredRecord record) {
    StoredRecord before = snapshot.record(record.name());
    Map<IndexKey, Index> keys = new LinkedHashMap<>();
    if (record.revision().deleted() && (before == null || !before.revision().deleted())) {
      relationsOf(record)
          .referredBy()
          .forEach(index -> keys.put(index.key(List.of(record.name().value())), index));
    }
    return keys;
  }

  private Optional<RecordName> otherHolder(IndexKey key, RecordName own) {
    return Stream.concat(snapshot.holders(key), after.keySet().stream())
        .filter(
            name ->
                !name.equals(own)
                    && Optional.ofNullable(
                            after.containsKey(name) ? after.get(name) : snapshot.unchanging(name))
                        .map(record -> record.holds(key))
                        .orElse(true))
        .findFirst();
  }

  private Map<Links.Share, BigDecimal> changesOfShares(StoredRecord record) {
    Map<Links.Share, BigDecimal> changes =
        new HashMap<>(requireNonNull(after.get(record.name())).links().shares());
    linksBefore(record.name())
        .shares()
        .forEach((share, amount) -> changes.merge(share, amount.negate(), BigDecimal::add));
    changes.values().removeIf(change -> change.signum() == 0);
    return changes;
  }

  private void moveShares(StoredRecord record) {
    changesOfShares(record)
        .forEach(
            (share, change) -> {
              StoredRecord owner = current(share.owner());
              // If there is none, the reference to it is refused.
              if (owner != null) {
                after.put(owner.name(), owner.with(owner.links().plus(share.sum(), change)));
                if (change.signum() > 0 || !totalsToCheck.containsKey(owner.name())) {
                  totalsToCheck.put(owner.name(), record.name());
                }
              }
            });
  }

  private @Nullable StoredRecord current(RecordName name) {
    return after.containsKey(name) ? after.get(name) : snapshot.record(name);
  }

  private Links linksBefore(RecordName name) {
    StoredRecord before = snapshot.record(name);
    return before == null ? Links.NONE : before.links();
  }

  private Relations relationsOf(StoredRecord record) {
    return snapshot.catalog().relationsOf(snapshot.catalog().kindOf(record.name()));
  }
}
