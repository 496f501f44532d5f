package dev.holdfast.adapters.cli.kinds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProtoCompilerTest {
  private static final String CARD =
      """
      syntax = "proto3";
      import "buf/validate/validate.proto";
      import "google/type/date.proto";
      import "holdfast/v1/options.proto";
      message Card {
        option (holdfast.v1.kind).pattern = "cards/ID";
        optional string number = 3 [(buf.validate.field).string.len = 16];
        google.type.Date expiry = 4;
      }
      """;

  @TempDir Path folder;

  private Path write(String name, String source) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), source);
  }

  private static List<String> withSource(FileDescriptorSet files) {
    return files.getFileList().stream()
        .filter(FileDescriptorProto::hasSourceCodeInfo)
        .map(FileDescriptorProto::getName)
        .toList();
  }

  @Test
  void bringsTheImportsAndKeepsTheSourceOfTheSitesOwnFiles() throws IOException {
    FileDescriptorSet files = ProtoCompiler.compile("card.proto", CARD);

    assertThat(files.getFileList())
        .extracting(FileDescriptorProto::getName)
        .contains("buf/validate/validate.proto", "google/type/date.proto", "card.proto");
    assertThat(withSource(files)).containsExactly("card.proto");
  }

  @Test
  void theBytesDependOnNeitherWhereTheFilesAreNorTheirOrder() throws IOException {
    String other = "syntax = 'proto3'; message Other {}";
    Path relative = Path.of("").toAbsolutePath().relativize(write("a/card.proto", CARD));

    assertThat(ProtoCompiler.compile(List.of(relative, write("a/-o.proto", other)), List.of()))
        .isEqualTo(
            ProtoCompiler.compile(
                List.of(write("b:c=d e/-o.proto", other), write("b:c=d e/card.proto", CARD)),
                List.of()));
  }

  @Test
  void aFileIsNamedFromItsImportFolder() throws IOException {
    write("shared/money/v1/fee.proto", "syntax = 'proto3'; message Fee {}");
    Path bank = write("own/bank/v1/bank.proto", "syntax = 'proto3'; import 'money/v1/fee.proto';");

    assertThat(
            withSource(
                ProtoCompiler.compile(
                    List.of(bank), List.of(folder.resolve("own"), folder.resolve("shared")))))
        .containsExactly("money/v1/fee.proto", "bank/v1/bank.proto");
  }

  @Test
  void readsAFileAsWindowsSavesIt() throws IOException {
    Path saved = write("card.proto", "\uFEFF" + CARD.replace("\n", "\r\n"));

    assertThat(withSource(ProtoCompiler.compile(List.of(saved), List.of())))
        .containsExactly("card.proto");
  }

  @Test
  void aProblemNamesTheFileAsItWasGivenAndTheLine() throws IOException {
    Path card = write("card.proto", CARD.replace("Date expiry", "Day expiry"));

    assertThatThrownBy(() -> ProtoCompiler.compile(List.of(card), List.of()))
        .hasMessage(card + ":8:3: \"google.type.Day\" is not defined.");
  }
}
