package dev.holdfast.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The real script in a small checkout, with stand-ins for Maven and Java that say what they got.
 */
class LauncherTest {
  @TempDir Path folder;

  private Path checkout;
  private Path source;
  private Path jar;

  @BeforeEach
  void checkOut() throws IOException {
    checkout = folder.resolve("a checkout");
    source = Files.createDirectories(checkout.resolve("domain/src/main")).resolve("Source.java");
    jar = Files.createDirectories(checkout.resolve("bootstrap/target")).resolve("holdfast.jar");
    Files.createDirectory(folder.resolve("bin"));
    Files.copy(Path.of("../holdfast"), checkout.resolve("holdfast"));
    Files.createFile(checkout.resolve("pom.xml"));
    Files.createFile(source);
    program("mvn", "echo chatter; echo built >> builds; touch bootstrap/target/holdfast.jar.new");
    program("java", "printf '%s\\n' \"$@\"");
  }

  @Test
  void itBuildsQuietlyOnceAndAgainWhenASourceChanges() throws Exception {
    Run first = launch("token", "Ann Lee");
    launch("token", "bob");

    assertThat(first.out()).endsWith("holdfast.jar\ntoken\nAnn Lee\n").doesNotContain("chatter");
    assertThat(first.err()).isEmpty();
    assertThat(checkout.resolve("builds")).content().hasLineCount(1);

    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
    launch("token", "bob");

    assertThat(checkout.resolve("builds")).content().hasLineCount(2);
  }

  @Test
  void aFailedBuildIsShownAndRunsNoStaleJar() throws Exception {
    Files.setLastModifiedTime(Files.createFile(jar), FileTime.from(Instant.EPOCH));
    program("mvn", "echo cannot find symbol; exit 1");

    Run run = launch("demo");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("cannot find symbol", "the build failed");
  }

  private void program(String name, String script) throws IOException {
    Path file = Files.writeString(folder.resolve("bin").resolve(name), "#!/bin/sh\n" + script);
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  private Run launch(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(checkout.resolve("holdfast").toString()));
    command.addAll(List.of(arguments));
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    ProcessBuilder launcher =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    launcher.environment().put("JAVA_HOME", folder.toString());
    launcher.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
    return new Run(launcher.start().waitFor(), Files.readString(out), Files.readString(err));
  }
}
