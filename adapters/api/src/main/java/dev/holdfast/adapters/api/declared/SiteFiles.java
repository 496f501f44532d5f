package dev.holdfast.adapters.api.declared;

import build.buf.validate.ValidateProto;
import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.GenericDescriptor;
import com.google.protobuf.ExtensionRegistry;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.holdfast.v1.OptionsProto;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A site's own files, linked to each other and to Holdfast's. */
record SiteFiles(List<FileDescriptor> files) {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_FILES = 100;
  private static final int MAX_DEFINITIONS = 10_000;
  private static final String WHOLE = "the declaration";

  /** Refuses the declaration at once unless they all link. */
  static SiteFiles read(ByteString bytes, Report report) {
    Map<String, FileDescriptorProto> sources = new LinkedHashMap<>();
    for (FileDescriptorProto file : parse(bytes, report)) {
      if (!OwnFiles.claimsFile(file.getName())) {
        report.learnLines(file);
        if (sources.put(file.getName(), file.toBuilder().clearSourceCodeInfo().build()) != null) {
          report.add(file.getName(), "is in the declaration twice");
        }
      } else if (!OwnFiles.claimsSymbol(file.getPackage()) && file.hasPackage()) {
        // Skipping it like a copy of ours would drop its kinds without a word.
        report.add(
            file.getName(),
            "is in a folder that belongs to Holdfast or to a library that it brings");
      }
    }
    if (sources.size() > MAX_FILES) {
      report.add(WHOLE, "must have at most " + MAX_FILES + " files");
    }
    if (sources.values().stream().mapToInt(SiteFiles::definitionsIn).sum() > MAX_DEFINITIONS) {
      report.add(WHOLE, "must have at most 10,000 messages, fields, enum values and the like");
    }
    report.refuseIfAny();
    SiteFiles site = link(sources, report);
    site.checkSymbols(report);
    report.refuseIfAny();
    return site;
  }

  SiteFiles edited(UnaryOperator<FileDescriptorProto> edit, Report report) {
    Map<String, FileDescriptorProto> sources = new LinkedHashMap<>();
    files.forEach(file -> sources.put(file.getName(), edit.apply(file.toProto())));
    boolean same =
        files.stream().allMatch(file -> file.toProto().equals(sources.get(file.getName())));
    return same ? this : link(sources, report);
  }

  /** Nested ones too. */
  Stream<Descriptor> messages() {
    return files.stream().flatMap(file -> withNested(file.getMessageTypes()));
  }

  Stream<FieldDescriptor> extensions() {
    return Stream.concat(
        files.stream().flatMap(file -> file.getExtensions().stream()),
        messages().flatMap(type -> type.getExtensions().stream()));
  }

  private static Stream<Descriptor> withNested(List<Descriptor> types) {
    return types.stream()
        .flatMap(type -> Stream.concat(Stream.of(type), withNested(type.getNestedTypes())));
  }

  /** Counted before they are linked, which takes far more memory than their bytes. */
  private static int definitionsIn(Message part) {
    int count = 1;
    for (Object value : part.getAllFields().values()) {
      if (value instanceof List<?> items) {
        for (Object item : items) {
          count += item instanceof Message inner ? definitionsIn(inner) : 0;
        }
      }
    }
    return count;
  }

  private static List<FileDescriptorProto> parse(ByteString bytes, Report report) {
    if (bytes.size() > MAX_BYTES) {
      report.add(WHOLE, "must have at most 1 MiB");
      return List.of();
    }
    ExtensionRegistry options = ExtensionRegistry.newInstance();
    OptionsProto.registerAllExtensions(options);
    ValidateProto.registerAllExtensions(options);
    try {
      FileDescriptorSet set = FileDescriptorSet.parseFrom(bytes, options);
      if (set.getFileCount() > 0) {
        return set.getFileList();
      }
    } catch (InvalidProtocolBufferException notASet) {
      // Other bytes may also parse, as a set without files.
    }
    report.add(WHOLE, "must be a serialized FileDescriptorSet");
    return List.of();
  }

  private static SiteFiles link(Map<String, FileDescriptorProto> sources, Report report) {
    Linker linker = new Linker(sources, report, new HashMap<>(), new HashSet<>());
    List<FileDescriptor> files =
        sources.values().stream().flatMap(file -> linker.link(file).stream()).toList();
    report.refuseIfAny();
    return new SiteFiles(files);
  }

  private record Linker(
      Map<String, FileDescriptorProto> sources,
      Report report,
      Map<String, Optional<FileDescriptor>> done,
      Set<String> begun) {

    Optional<FileDescriptor> link(FileDescriptorProto file) {
      if (begun.add(file.getName())) {
        done.put(file.getName(), build(file));
      } else if (!done.containsKey(file.getName())) {
        report.add(file.getName(), "imports itself, perhaps through other files");
      }
      return done.getOrDefault(file.getName(), Optional.empty());
    }

    private Optional<FileDescriptor> build(FileDescriptorProto file) {
      List<FileDescriptor> imports = new ArrayList<>();
      for (String name : file.getDependencyList()) {
        FileDescriptor own = OwnFiles.BY_NAME.get(name);
        FileDescriptorProto source = sources.get(name);
        if (own != null) {
          imports.add(own);
        } else if (source != null) {
          link(source).ifPresent(imports::add);
        } else {
          report.add(
              file.getName(),
              "imports "
                  + name
                  + ", which "
                  + (OwnFiles.claimsFile(name) ? "this Holdfast" : WHOLE)
                  + " lacks");
        }
      }
      if (imports.size() < file.getDependencyCount()) {
        return Optional.empty();
      }
      try {
        return Optional.of(FileDescriptor.buildFrom(file, imports.toArray(FileDescriptor[]::new)));
      } catch (DescriptorValidationException wrong) {
        report.add(file.getName() + ": " + wrong.getProblemSymbolName(), wrong.getDescription());
      } catch (RuntimeException wrong) {
        // The library trusts some of what only protoc would have checked.
        report.add(file.getName(), "is not a file that protoc makes");
      }
      return Optional.empty();
    }
  }

  /** Files that do not import each other link even so, but reflection would fail for everybody. */
  private void checkSymbols(Report report) {
    List<GenericDescriptor> symbols = new ArrayList<>(messages().toList());
    messages().forEach(type -> symbols.addAll(type.getEnumTypes()));
    files.forEach(file -> symbols.addAll(file.getEnumTypes()));
    files.forEach(file -> symbols.addAll(file.getServices()));
    extensions().forEach(symbols::add);
    messages().forEach(type -> checkMaps(type, report));
    Map<String, GenericDescriptor> taken = new HashMap<>();
    OwnFiles.BY_NAME.values().stream()
        .flatMap(file -> file.getExtensions().stream())
        .forEach(own -> taken.put(numberOf(own), own));
    for (GenericDescriptor symbol : symbols) {
      report.require(
          !OwnFiles.claimsSymbol(symbol.getFullName()),
          symbol,
          "is in a package that belongs to Holdfast or to a library that it brings");
      GenericDescriptor other = taken.putIfAbsent(symbol.getFullName(), symbol);
      if (other != null) {
        report.add(symbol, "is also defined in " + other.getFile().getName());
      } else if (symbol instanceof FieldDescriptor extension
          && (other = taken.putIfAbsent(numberOf(extension), symbol)) != null) {
        report.add(symbol, "has the same number as " + other.getFullName());
      }
    }
  }

  /** protoc makes no other maps, and the libraries count on that. */
  private static void checkMaps(Descriptor type, Report report) {
    report.require(
        !type.getOptions().getMapEntry()
            || (!type.getOptions().hasExtension(OptionsProto.kind)
                && type.getFields().stream()
                    .map(part -> part.getNumber() + part.getName() + part.isRepeated())
                    .toList()
                    .equals(List.of("1keyfalse", "2valuefalse"))),
        type,
        "must be a map's entry as protoc writes it");
    for (FieldDescriptor field : type.getFields()) {
      report.require(
          field.isMapField()
              || field.getJavaType() != FieldDescriptor.JavaType.MESSAGE
              || !field.getMessageType().getOptions().getMapEntry(),
          field,
          "must be a map as protoc writes it");
    }
  }

  private static String numberOf(FieldDescriptor extension) {
    return extension.getContainingType().getFullName() + " " + extension.getNumber();
  }
}
