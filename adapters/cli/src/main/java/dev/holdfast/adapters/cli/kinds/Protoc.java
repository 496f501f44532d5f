package dev.holdfast.adapters.cli.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The real protoc and the files that any declaration may import, unpacked from the jar. */
final class Protoc {
  private static final Map<String, String> PLATFORMS =
      Map.of(
          "Linux amd64", "linux-x86_64",
          "Linux aarch64", "linux-aarch_64",
          "Mac OS X x86_64", "osx-x86_64",
          "Mac OS X aarch64", "osx-aarch_64");

  private static final Pattern BUNDLED =
      Pattern.compile("(holdfast/v1|buf/validate|google/(api|protobuf|rpc|type))/.*\\.proto");

  private static @Nullable Protoc unpacked;

  private final Path home;

  /** What protoc printed, and whether it succeeded. */
  record Result(boolean succeeded, String output) {}

  private Protoc(Path home) {
    this.home = home;
  }

  /** It is unpacked once, into a private folder that goes when the program ends. */
  static synchronized Protoc get() throws IOException {
    if (unpacked == null) {
      Path home = Files.createTempDirectory("holdfast-protoc");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(home)));
      unpackProgram(home.resolve("protoc"));
      unpackImports(home.resolve("imports"));
      unpacked = new Protoc(home);
    }
    return unpacked;
  }

  Path imports() {
    return home.resolve("imports");
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(home, "run");
  }

  Result run(Path folder, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(home.resolve("protoc").toString()));
    command.addAll(arguments);
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    try (InputStream printed = process.getInputStream()) {
      String output = new String(printed.readAllBytes(), UTF_8);
      return new Result(process.onExit().join().exitValue() == 0, output);
    }
  }

  /** It follows no link. */
  static void delete(Path folder) {
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void unpackProgram(Path program) throws IOException {
    String platform = System.getProperty("os.name") + " " + System.getProperty("os.arch");
    if (!PLATFORMS.containsKey(platform)) {
      throw new IOException(
          "There is no bundled protoc for " + platform + ". Give a descriptor set instead.");
    }
    try (InputStream bundled =
        Protoc.class.getResourceAsStream("protoc-" + PLATFORMS.get(platform) + ".exe")) {
      Files.copy(bundled, program);
    }
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("r-x------"));
  }

  private static void unpackImports(Path imports) throws IOException {
    for (var resource : ClassPath.from(Protoc.class.getClassLoader()).getResources()) {
      if (BUNDLED.matcher(resource.getResourceName()).matches()) {
        Path file = imports.resolve(resource.getResourceName());
        MoreFiles.createParentDirectories(file);
        resource.asByteSource().copyTo(MoreFiles.asByteSink(file));
      }
    }
  }
}
