package dev.holdfast.adapters.api.declared;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.SourceCodeInfo;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.GenericDescriptor;
import dev.holdfast.adapters.api.error.Clip;
import dev.holdfast.adapters.api.message.Problems;
import dev.holdfast.application.port.InvalidDeclarationException;
import dev.holdfast.application.port.InvalidDeclarationException.Problem;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.v1.OptionsProto;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Collects what is wrong with a declaration, each with its file and line. */
final class Report implements Problems {
  private static final int MAX_PROBLEMS = 100;

  private final Map<String, SourceCodeInfo> sources = new HashMap<>();
  private final Set<Problem> problems = new LinkedHashSet<>();

  void learnLines(FileDescriptorProto file) {
    sources.put(file.getName(), file.getSourceCodeInfo());
  }

  @Override
  public void add(GenericDescriptor where, String cause) {
    String file = where.getFile().getName();
    List<Integer> path = pathOf(where);
    String line =
        sources.getOrDefault(file, SourceCodeInfo.getDefaultInstance()).getLocationList().stream()
            .filter(at -> at.getSpanCount() > 0 && at.getPathCount() >= path.size())
            .filter(at -> at.getPathList().subList(0, path.size()).equals(path))
            .findFirst()
            .map(at -> ":" + (at.getSpan(0) + 1))
            .orElse("");
    add(
        file + line + ": " + (where instanceof FileDescriptor ? "built_in" : where.getFullName()),
        cause);
  }

  void add(String where, String cause) {
    problems.add(new Problem(Clip.to(300, where), Clip.to(500, cause)));
    if (problems.size() == MAX_PROBLEMS) {
      refuseIfAny();
    }
  }

  boolean require(boolean holds, GenericDescriptor where, String cause) {
    if (!holds) {
      add(where, cause);
    }
    return holds;
  }

  boolean limit(int count, int most, GenericDescriptor where, String what) {
    return require(
        count <= most, where, "has " + count + " " + what + ", but may have at most " + most);
  }

  /** The result, unless making it throws {@link InvalidValueException}, which is reported. */
  <T> Optional<T> attempt(GenericDescriptor where, String what, Supplier<T> part) {
    try {
      return Optional.of(part.get());
    } catch (InvalidValueException wrong) {
      add(where, what + ": " + wrong.problem());
      return Optional.empty();
    }
  }

  /** For the code that {@link #attempt} runs. */
  static void check(boolean holds, String problem) {
    if (!holds) {
      throw new InvalidValueException(problem);
    }
  }

  void refuseIfAny() {
    if (!problems.isEmpty()) {
      throw new InvalidDeclarationException(List.copyOf(problems));
    }
  }

  /** Its place as source info gives it. A file stands for its option built_in. */
  private static List<Integer> pathOf(GenericDescriptor where) {
    if (where instanceof FieldDescriptor field && !field.isExtension()) {
      return below(field.getContainingType(), DescriptorProto.FIELD_FIELD_NUMBER, field.getIndex());
    }
    if (where instanceof Descriptor type) {
      Descriptor outer = type.getContainingType();
      return outer == null
          ? List.of(FileDescriptorProto.MESSAGE_TYPE_FIELD_NUMBER, type.getIndex())
          : below(outer, DescriptorProto.NESTED_TYPE_FIELD_NUMBER, type.getIndex());
    }
    return where instanceof FileDescriptor
        ? List.of(FileDescriptorProto.OPTIONS_FIELD_NUMBER, OptionsProto.BUILT_IN_FIELD_NUMBER)
        : List.of(-1);
  }

  private static List<Integer> below(Descriptor outer, int list, int index) {
    List<Integer> path = new ArrayList<>(pathOf(outer));
    path.addAll(List.of(list, index));
    return path;
  }
}
