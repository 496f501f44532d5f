package dev.holdfast.bootstrap.cli;

import dev.holdfast.bootstrap.Run;
import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.client.HoldfastClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One server for all the tests of a class, each of which has ids of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ImportStories {
  TestServer server;
  HoldfastClient bob;

  @TempDir Path folder;

  @BeforeAll
  void start() {
    server = TestServer.start();
    bob = server.client("bob");
  }

  @AfterAll
  void stop() {
    server.close();
  }

  Run customers(String csv, String... options) throws IOException {
    return run("customers", csv, options);
  }

  Run run(String kind, String csv, String... options) throws IOException {
    return run(kind, Files.writeString(folder.resolve("rows.csv"), csv), options);
  }

  Run run(String kind, Path file, String... options) {
    return server.run(
        Stream.concat(Stream.of("import", kind, file.toString()), Stream.of(options))
            .toArray(String[]::new));
  }
}
