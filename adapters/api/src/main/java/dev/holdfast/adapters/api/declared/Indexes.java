package dev.holdfast.adapters.api.declared;

import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.holdfast.adapters.api.message.KindMessages;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.Index.Role;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.v1.FieldOptions;
import dev.holdfast.v1.KindOptions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One kind's unique keys, references and indexed fields. */
final class Indexes {
  private static final int MAX_UNIQUE = 8;
  private static final int MAX_INDEXES = 16;

  private final DeclaredKind kind;
  private final Set<Index> indexes = new LinkedHashSet<>();

  Indexes(DeclaredKind kind, Set<String> patterns, Report report) {
    this.kind = kind;
    for (FieldDescriptor field : kind.storedFields()) {
      FieldOptions options = KindMessages.optionsOf(field);
      List<String> path = List.of(field.getName());
      boolean refers = !options.getReferences().isEmpty();
      if (options.getUnique()) {
        report.attempt(field, "unique", () -> add(path, Role.UNIQUE, null));
      }
      if (refers) {
        report.attempt(
            field, "references", () -> add(path, Role.REFERENCE, target(field, patterns)));
      }
      // Lists can filter by the other two as well.
      if (options.getIndexed() && !options.getUnique() && !refers) {
        report.attempt(field, "indexed", () -> add(path, Role.FILTER, null));
      }
    }
    for (KindOptions.Unique unique : kind.options().getUniqueList()) {
      report.attempt(kind.where(), "unique", () -> add(unique.getFieldsList(), Role.UNIQUE, null));
    }
    long unique = indexes.stream().filter(index -> index.role() == Role.UNIQUE).count();
    report.limit((int) unique, MAX_UNIQUE, kind.where(), "unique keys");
    report.limit(indexes.size(), MAX_INDEXES, kind.where(), "unique keys, references and indexes");
    String parent = DeclaredKind.parentOf(kind.pattern());
    if (!parent.isEmpty() && !kind.isBuiltIn()) {
      indexes.add(new Index(kind.pattern(), List.of(Index.PARENT), Role.REFERENCE, parent));
    }
  }

  List<Index> all() {
    return List.copyOf(indexes);
  }

  private Index add(List<String> paths, Role role, @Nullable String target) {
    Report.check(
        !paths.isEmpty() && Set.copyOf(paths).size() == paths.size(),
        "must name at least one field, and each only once");
    paths.forEach(this::checkPath);
    Index index = new Index(kind.pattern(), List.copyOf(paths), role, target);
    Report.check(indexes.add(index), "is declared twice for " + paths);
    return index;
  }

  private void checkPath(String path) {
    String name = Fields.fieldOf(path);
    Report.check(kind.stored().contains(name), name + " is not a stored field of this kind");
    FieldDescriptor field = kind.type().findFieldByName(name);
    if (!name.equals(path)) {
      Report.check(
          field.isMapField()
              && field.getMessageType().findFieldByNumber(1).getType()
                  == FieldDescriptor.Type.STRING
              && path.length() > name.length() + 1,
          path + " is neither a top-level field nor an entry of a map with string keys");
      field = field.getMessageType().findFieldByNumber(2);
    }
    Report.check(
        KindMessages.isSingleValue(field),
        path + " must be one scalar, enum, Money, Date or Timestamp");
  }

  private static String target(FieldDescriptor field, Set<String> patterns) {
    String collection = KindMessages.optionsOf(field).getReferences();
    Report.check(patterns.contains(collection + "/ID"), "no kind has the collection " + collection);
    return collection + "/ID";
  }
}
