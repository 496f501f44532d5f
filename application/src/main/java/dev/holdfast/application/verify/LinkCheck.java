package dev.holdfast.application.verify;

import static java.util.Objects.requireNonNull;

import dev.holdfast.application.port.AuditPort.LinkSnapshot;
import dev.holdfast.application.port.AuditPort.Linked;
import dev.holdfast.domain.journal.audit.Finding;
import dev.holdfast.domain.journal.audit.Finding.Problem;
import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.kind.Catalog;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.kind.Links;
import dev.holdfast.domain.kind.Relations;
import dev.holdfast.domain.kind.Total;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Works out again the keys, references and totals of one page of records. Each record's shares are
 * checked against its fields, and each total against the shares, so no amount is worked out twice.
 * Findings name fields and records, and never a value.
 */
final class LinkCheck {
  private final Catalog inForce;
  private final Set<UUID> totalIds;
  private final LinkSnapshot store;
  private final List<Linked> page;

  /** One for each record and problem, so that a page's findings fit in a message. */
  private final Map<List<Object>, Finding> findings = new LinkedHashMap<>();

  private LinkCheck(Catalog catalog, LinkSnapshot store, List<Linked> page) {
    // Without the indexes and totals that are still being built.
    inForce = new Catalog(catalog.kinds());
    totalIds =
        inForce.kinds().stream()
            .flatMap(kind -> kind.totals().stream())
            .map(Total::id)
            .collect(Collectors.toSet());
    this.store = store;
    this.page =
        page.stream()
            .filter(record -> inForce.withPattern(record.revision().name().pattern()).isPresent())
            .toList();
  }

  /** The catalog must be of the snapshot's generation. */
  static List<Finding> of(Catalog catalog, LinkSnapshot store, List<Linked> page) {
    LinkCheck check = new LinkCheck(catalog, store, page);
    check.ownLinks();
    List<Revision> undeleted =
        check.page.stream().map(Linked::revision).filter(record -> !record.deleted()).toList();
    check.uniqueKeys(undeleted);
    check.references(undeleted);
    check.totals();
    return List.copyOf(check.findings.values());
  }

  private void ownLinks() {
    Set<RecordName> lacking = store.lackingKeyRows(page);
    for (Linked linked : page) {
      Revision record = linked.revision();
      Links links = linked.links();
      if (links == null) {
        report(record, Problem.LINKS_WRONG, "its links cannot be read");
        continue;
      }
      // Any further key may be of an index that is no longer declared.
      relationsOf(record)
          .keysOf(record)
          .forEach(
              (key, index) -> {
                if (!links.keys().contains(key)) {
                  report(
                      record, Problem.LINKS_WRONG, "its links lack the key of its " + paths(index));
                }
              });
      if (!sharesFollow(record, links)) {
        report(
            record, Problem.LINKS_WRONG, "what it adds to totals does not follow from its fields");
      }
      if (lacking.contains(record.name())) {
        report(record, Problem.KEY_MISSING, "record_keys lacks a row for one of its keys");
      }
    }
  }

  private boolean sharesFollow(Revision record, Links links) {
    Map<Links.Share, BigDecimal> shares = new HashMap<>(links.shares());
    shares.keySet().removeIf(share -> !totalIds.contains(share.sum().total()));
    try {
      return sameAmounts(shares, relationsOf(record).sharesOf(record, new Budget()));
    } catch (InvalidValueException cannotCount) {
      return false;
    }
  }

  private void uniqueKeys(List<Revision> records) {
    Set<IndexKey> keys = new HashSet<>();
    records.forEach(record -> keys.addAll(uniqueKeysOf(record).keySet()));
    Map<IndexKey, List<String>> holders = new HashMap<>();
    store.holders(
        keys,
        2,
        holder -> {
          if (holder.links().keys().contains(holder.key())) {
            holders.computeIfAbsent(holder.key(), first -> new ArrayList<>()).add(holder.name());
          }
        });
    for (Revision record : records) {
      uniqueKeysOf(record)
          .forEach(
              (key, index) -> {
                for (String other : holders.getOrDefault(key, List.of())) {
                  if (!other.equals(record.name().value())) {
                    report(record, Problem.KEY_DUPLICATED, other + " has the same " + paths(index));
                  }
                }
              });
    }
  }

  private Map<IndexKey, Index> uniqueKeysOf(Revision record) {
    Map<IndexKey, Index> keys = relationsOf(record).keysOf(record);
    keys.values().removeIf(index -> index.role() != Index.Role.UNIQUE);
    return keys;
  }

  private void references(List<Revision> records) {
    Set<RecordName> targets = new HashSet<>();
    records.forEach(
        record -> targets.addAll(relationsOf(record).targetsOf(record.name(), record.fields())));
    Set<RecordName> undeleted = store.undeleted(targets);
    for (Revision record : records) {
      for (Index index : relationsOf(record).indexes()) {
        if (index.role() == Index.Role.REFERENCE
            && index.valuesOf(record.name(), record.fields()).isPresent()
            && index
                .targetOf(record.name(), record.fields())
                .filter(undeleted::contains)
                .isEmpty()) {
          report(
              record,
              Problem.REFERENCE_BROKEN,
              "its " + paths(index) + " names no undeleted record of " + index.target());
        }
      }
    }
  }

  /** One record's total, and what the shares in it have come to so far in each currency. */
  private record Tally(Revision owner, Total total, Links stored, Map<String, BigDecimal> counted) {
    void add(Links.Share share, BigDecimal amount) {
      if (share.owner().equals(owner.name()) && share.sum().total().equals(total.id())) {
        counted.merge(share.sum().currency(), amount, BigDecimal::add);
      }
    }
  }

  private void totals() {
    Map<IndexKey, List<Tally>> tallies = new LinkedHashMap<>();
    for (Linked linked : page) {
      Revision owner = linked.revision();
      Links links = linked.links();
      if (links != null) {
        for (Total total : relationsOf(owner).totals()) {
          keyOfCounted(total, owner.name())
              .map(key -> tallies.computeIfAbsent(key, first -> new ArrayList<>()))
              .ifPresent(same -> same.add(new Tally(owner, total, links, new HashMap<>())));
        }
      }
    }
    store.holders(
        tallies.keySet(),
        Long.MAX_VALUE,
        holder ->
            requireNonNull(tallies.get(holder.key()))
                .forEach(tally -> holder.links().shares().forEach(tally::add)));
    for (Tally tally : tallies.values().stream().flatMap(List::stream).toList()) {
      if (!sameAmounts(tally.counted, tally.stored.amountsOf(tally.total.id()))) {
        report(
            tally.owner,
            Problem.TOTAL_WRONG,
            "its total " + tally.total.name() + " is not the sum of its records");
      }
    }
  }

  /**
   * The key under which the records that count are found. None while their kind is being replaced.
   */
  private Optional<IndexKey> keyOfCounted(Total total, RecordName owner) {
    return inForce.withPattern(total.of()).stream()
        .flatMap(kind -> inForce.relationsOf(kind).indexes().stream())
        .filter(index -> index.paths().equals(List.of(total.by())))
        .findFirst()
        .map(index -> index.key(List.of(owner.value())));
  }

  private static <K> boolean sameAmounts(Map<K, BigDecimal> one, Map<K, BigDecimal> other) {
    Map<K, BigDecimal> difference = new HashMap<>(one);
    other.forEach((key, amount) -> difference.merge(key, amount.negate(), BigDecimal::add));
    return difference.values().stream().allMatch(amount -> amount.signum() == 0);
  }

  private Relations relationsOf(Revision record) {
    return inForce.relationsOf(inForce.kindOf(record.name()));
  }

  private static String paths(Index index) {
    return String.join(", ", index.paths());
  }

  private void report(Revision record, Problem problem, String description) {
    findings.putIfAbsent(
        List.of(record.name(), problem),
        new Finding(record.name().value(), record.version().number(), problem, description));
  }
}
