package dev.holdfast.adapters.cli.kinds;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns .proto files into the descriptor set that ApplyKinds takes. Holdfast's own files,
 * protovalidate's and Google's can always be imported.
 *
 * <p>A file is named by its path below the first import folder that holds it. If none does, its own
 * folder becomes one. So the result depends on neither the working directory nor the files' order.
 */
public final class ProtoCompiler {
  /** protoc gets links in place of the folders, as it takes ":" and "=" in a path for syntax. */
  private static final String LINK = "import-folder-";

  private static final Pattern LINKED = Pattern.compile(LINK + "(\\d+)/");
  private static final String OUTPUT = "files.binpb";

  private final Protoc protoc = Protoc.get();

  /** From where each import folder really is to how the user has spelled it. */
  private final Map<Path, Path> folders = new LinkedHashMap<>();

  private ProtoCompiler() throws IOException {}

  /**
   * The files and all that they import, with source info for the site's own.
   *
   * @throws InvalidProtoException if protoc refuses them
   */
  public static FileDescriptorSet compile(List<Path> files, List<Path> importFolders)
      throws IOException {
    ProtoCompiler compiler = new ProtoCompiler();
    for (Path folder : importFolders) {
      compiler.folders.putIfAbsent(folder.toRealPath(), folder);
    }
    return compiler.run(compiler.inputs(files));
  }

  /** As for a file of this name that holds the source. */
  public static FileDescriptorSet compile(String name, String source) throws IOException {
    Path folder = Protoc.get().newFolder();
    try {
      ProtoCompiler compiler = new ProtoCompiler();
      compiler.folders.put(folder.toRealPath(), Path.of(""));
      return compiler.run(
          compiler.inputs(List.of(Files.writeString(folder.resolve(name), source))));
    } finally {
      Protoc.delete(folder);
    }
  }

  /** The files as protoc is to be given them, in order of name. */
  private Collection<String> inputs(List<Path> files) throws IOException {
    Map<Path, Path> located =
        new TreeMap<>(
            Comparator.comparingInt(Path::getNameCount).thenComparing(Comparator.naturalOrder()));
    for (Path file : files) {
      if (!Files.exists(file)) {
        throw new NoSuchFileException(file.toString());
      }
      Path folder = Objects.requireNonNullElse(file.getParent(), Path.of(""));
      located.put(folder.toRealPath().resolve(file.getFileName()), folder);
    }
    Map<String, String> inputs = new TreeMap<>();
    located.forEach(
        (file, spelled) -> {
          Path folder = folderOf(file).orElseGet(() -> Objects.requireNonNull(file.getParent()));
          folders.putIfAbsent(folder, spelled);
          String name = folder.relativize(file).toString();
          String link = LINK + List.copyOf(folders.keySet()).indexOf(folder);
          inputs.put(name + "\n" + link, link + "/" + name);
        });
    return inputs.values();
  }

  private Optional<Path> folderOf(Path file) {
    return folders.keySet().stream().filter(file::startsWith).findFirst();
  }

  private FileDescriptorSet run(Collection<String> inputs) throws IOException {
    Path work = protoc.newFolder();
    try {
      List<String> arguments =
          new ArrayList<>(List.of("--include_imports", "--include_source_info", "-o" + OUTPUT));
      // The bundled files come first, so that a site's stale copy of one is not used.
      arguments.add(
          "-I" + Files.createSymbolicLink(work.resolve("bundled"), protoc.imports()).getFileName());
      int links = 0;
      for (Path folder : folders.keySet()) {
        arguments.add(
            "-I" + Files.createSymbolicLink(work.resolve(LINK + links++), folder).getFileName());
      }
      arguments.addAll(inputs);
      Protoc.Result result = protoc.run(work, arguments);
      if (!result.succeeded()) {
        throw new InvalidProtoException(problems(result.output()));
      }
      return withoutBundledSource(
          FileDescriptorSet.parseFrom(Files.readAllBytes(work.resolve(OUTPUT))));
    } finally {
      Protoc.delete(work);
    }
  }

  private List<String> problems(String output) {
    List<Path> spelled = List.copyOf(folders.values());
    return LINKED
        .matcher(output)
        .replaceAll(
            link -> {
              String folder = spelled.get(Integer.parseInt(link.group(1))).toString();
              return Matcher.quoteReplacement(folder.isEmpty() ? "" : folder + "/");
            })
        .lines()
        .filter(line -> !line.contains(": warning: "))
        .toList();
  }

  /** Their comments would be most of the set. */
  private FileDescriptorSet withoutBundledSource(FileDescriptorSet files) {
    FileDescriptorSet.Builder lean = files.toBuilder();
    for (FileDescriptorProto.Builder file : lean.getFileBuilderList()) {
      if (Files.exists(protoc.imports().resolve(file.getName()))) {
        file.clearSourceCodeInfo();
      }
    }
    return lean.build();
  }
}
