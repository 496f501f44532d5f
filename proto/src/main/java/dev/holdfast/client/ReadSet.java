package dev.holdfast.client;

import com.google.common.collect.Iterables;
import com.google.protobuf.Message;
import com.google.rpc.Code;
import dev.holdfast.v1.BatchGetRecordsRequest;
import dev.holdfast.v1.Conflict;
import dev.holdfast.v1.GetRevisionRequest;
import dev.holdfast.v1.Read;
import dev.holdfast.v1.Record;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a unit of work has read, including the records that it found missing. */
final class ReadSet {
  /** The most that BatchGetRecords takes. */
  private static final int BATCH = 200;

  private final HoldfastClient client;
  private final Map<String, Optional<Record>> records = new LinkedHashMap<>();
  private int snapshots;
  private boolean hasRevision;

  ReadSet(HoldfastClient client) {
    this.client = client;
  }

  Collection<String> names() {
    return records.keySet();
  }

  /** The record as this unit first read it. */
  Optional<Record> get(String name) {
    load(List.of(name));
    return known(name);
  }

  void load(Collection<String> names) {
    List<String> unread =
        names.stream().distinct().filter(name -> !records.containsKey(name)).toList();
    for (List<String> batch : Iterables.partition(unread, BATCH)) {
      records.putAll(fetch(batch));
    }
  }

  /** Reads the record as it was at this version, in place of the current one. */
  void loadRevision(String name, long version) {
    if (records.containsKey(name)) {
      if (version(known(name)) != version) {
        throw conflict(name, version, known(name));
      }
      return;
    }
    GetRevisionRequest request =
        GetRevisionRequest.newBuilder().setName(name).setVersion(version).build();
    records.put(name, Optional.of(client.history().getRevision(request).getRecord()));
    hasRevision = true;
  }

  /** The entry that makes a commit fail if this record has changed since it was read. */
  Read reliance(String name) {
    Optional<Record> record = known(name);
    return Read.newBuilder()
        .setName(name)
        .setVersion(version(record))
        .setMissing(record.isEmpty())
        .build();
  }

  /** A conflict, unless everything that was read was current at one moment. */
  Optional<ConflictException> skew() {
    return snapshots > 1 || hasRevision ? movedOn() : Optional.empty();
  }

  /**
   * A conflict for the first record that has changed since it was read. Versions only grow, so if
   * none has, all were current at the time of the last read, however many calls this takes.
   */
  Optional<ConflictException> movedOn() {
    for (List<String> batch : Iterables.partition(records.keySet(), BATCH)) {
      for (Map.Entry<String, Optional<Record>> now : fetch(batch).entrySet()) {
        long read = version(known(now.getKey()));
        if (version(now.getValue()) != read) {
          return Optional.of(conflict(now.getKey(), read, now.getValue()));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Record> known(String name) {
    return records.getOrDefault(name, Optional.empty());
  }

  /** Large records do not all fit in one answer, which the service says of "names" as a whole. */
  private Map<String, Optional<Record>> fetch(List<String> names) {
    try {
      return fetchTogether(names);
    } catch (HoldfastException e) {
      if (names.size() == 1
          || e.violations().stream().noneMatch(v -> v.getField().equals("names"))) {
        throw e;
      }
      Map<String, Optional<Record>> found = fetch(names.subList(0, names.size() / 2));
      found.putAll(fetch(names.subList(names.size() / 2, names.size())));
      return found;
    }
  }

  private Map<String, Optional<Record>> fetchTogether(List<String> names) {
    Map<String, Optional<Record>> found = new LinkedHashMap<>();
    names.forEach(name -> found.put(name, Optional.empty()));
    client
        .records()
        .batchGetRecords(BatchGetRecordsRequest.newBuilder().addAllNames(names).build())
        .getRecordsList()
        .forEach(record -> found.put(Records.nameOf(unwrap(record)), Optional.of(record)));
    snapshots++;
    return found;
  }

  Message unwrap(Record record) {
    return client.unwrap(record);
  }

  private long version(Optional<Record> record) {
    return record.map(this::unwrap).map(Records::versionOf).orElse(0L);
  }

  private ConflictException conflict(String name, long expected, Optional<Record> current) {
    Conflict.Builder conflict =
        Conflict.newBuilder()
            .setName(name)
            .setExpectedVersion(expected)
            .setActualVersion(version(current));
    current.ifPresent(conflict::setCurrent);
    String sentence = name + " has changed since it was read. Read it again, and redo the work.";
    return new ConflictException(
        HoldfastException.status(
            Code.ABORTED, Reason.VERSION_CONFLICT, sentence, conflict.build()));
  }
}
