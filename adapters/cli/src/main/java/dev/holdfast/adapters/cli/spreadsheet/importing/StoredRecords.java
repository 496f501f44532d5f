package dev.holdfast.adapters.cli.spreadsheet.importing;

import com.google.rpc.BadRequest.FieldViolation;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.HoldfastException;
import dev.holdfast.client.Reason;
import dev.holdfast.client.Records;
import dev.holdfast.v1.BatchGetRecordsRequest;
import dev.holdfast.v1.GetRevisionRequest;
import dev.holdfast.v1.Record;
import io.grpc.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the records that a file's rows name. */
final class StoredRecords {
  /** The most names that the service takes in one call. */
  static final int MAX_NAMES = 200;

  private final HoldfastClient client;

  StoredRecords(HoldfastClient client) {
    this.client = client;
  }

  /** By name, without those that are unknown or deleted, or cannot be a record's name. */
  Map<String, Record> current(List<String> names) {
    if (names.isEmpty()) {
      return Map.of();
    }
    var request = BatchGetRecordsRequest.newBuilder().addAllNames(names).build();
    try {
      return client.records().batchGetRecords(request).getRecordsList().stream()
          .collect(Collectors.toMap(Records::name, record -> record, (first, again) -> first));
    } catch (HoldfastException e) {
      // One malformed name fails the whole call. Its row is refused later, by its own write.
      Set<String> faulty =
          e.violations().stream().map(FieldViolation::getField).collect(Collectors.toSet());
      List<String> others =
          IntStream.range(0, names.size())
              .filter(i -> !faulty.contains("names[" + i + "]"))
              .mapToObj(names::get)
              .toList();
      if (e.reason() != Reason.INVALID_FIELD || others.size() == names.size()) {
        throw e;
      }
      return current(others);
    }
  }

  /** The record as it was, or nothing if the journal lacks that version. */
  Optional<Record> at(String name, long version) {
    var request = GetRevisionRequest.newBuilder().setName(name).setVersion(version);
    try {
      return Optional.of(client.history().getRevision(request.build()).getRecord());
    } catch (HoldfastException e) {
      if (e.code() != Status.Code.NOT_FOUND) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
