package dev.holdfast.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.holdfast.adapters.postgres.connection.DatabaseUrl;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.Customer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test leaves `serve` running on the one data folder, which lies below a private home. */
class EmbeddedDatabaseTest {
  @TempDir static Path home;

  private static Path folder;
  private static ServerProcess server;
  private static HoldfastClient ann;

  @BeforeAll
  static void firstStart() throws IOException {
    folder = home.resolve("Ann's data");
    serve(Map.of());
    Ada.create(ann);
  }

  @AfterAll
  static void stoppingStopsTheDatabaseToo() throws IOException {
    ProcessHandle postmaster = postmaster();
    ann.close();
    server.close();
    assertThat(server.exitCode()).isZero();
    assertThat(postmaster.info().command()).isEmpty();
  }

  @Test
  void itIsDurableAndOnLoopbackOnly() throws SQLException {
    assertThat(Stream.of("fsync", "synchronous_commit", "full_page_writes"))
        .allSatisfy(setting -> assertThat(ask("SHOW " + setting)).isEqualTo("on"));
    assertThat(ask("SHOW listen_addresses")).isEqualTo("127.0.0.1");
    assertThat(ask("SHOW unix_socket_directories")).isEmpty();
  }

  @Test
  void theProgramsAreKeptUnderTheirOwnVersion() throws SQLException {
    assertThat(folder.resolve("postgres/programs-" + ask("SHOW server_version"))).isDirectory();
  }

  @Test
  void itTakesItsPassword() {
    assertThatThrownBy(() -> url().with("password", "postgres").connect(10))
        .hasMessageContaining("password authentication failed");
  }

  @Test
  void everyFileIsPrivate() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(file -> !Files.isSymbolicLink(file)))
          .allSatisfy(
              file ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                      .endsWith("------"));
    }
  }

  @Test
  void itsLogHoldsNoValue() {
    assertThatThrownBy(() -> ask("SELECT display_name::int FROM customers"))
        .hasMessageContaining("Ada");

    assertThat(folder.resolve("postgres/log")).content().contains("ready").doesNotContain("Ada");
  }

  @Test
  void aSecondServeOnTheFolderIsRefusedAndDisturbsNothing() throws IOException {
    ProcessHandle postmaster = postmaster();

    try (ServerProcess second = new ServerProcess(Map.of(), "--data-dir=" + folder)) {
      assertThat(second.exitCode()).isEqualTo(1);
      assertThat(second.err()).hasLineCount(1).contains("Another `holdfast serve`");
    }
    assertThat(postmaster()).isEqualTo(postmaster);
  }

  @Test
  void aSaveOutlivesKill9AndTheOrphanIsTakenOver() throws IOException {
    Customer saved = Ada.rename(ann, Ada.read(ann).getVersion(), "Ada before kill -9");
    ProcessHandle orphan = postmaster();

    server.kill();
    assertThat(orphan.isAlive()).isTrue();
    serve(Map.of());

    assertThat(Ada.read(ann)).isEqualTo(saved);
    assertThat(orphan.info().command()).isEmpty();
  }

  @Test
  void aSaveOutlivesTheLossOfEveryProcessThoughAStrangerNowHasTheirId() throws IOException {
    Customer saved = Ada.rename(ann, Ada.read(ann).getVersion(), "Ada before the crash");
    server.kill();
    crashPostgres();
    Process stranger = new ProcessBuilder("sleep", "120").start();
    try {
      List<String> lines = new ArrayList<>(Files.readAllLines(pidFile()));
      lines.set(0, String.valueOf(stranger.pid()));
      Files.write(pidFile(), lines);

      serve(Map.of());

      assertThat(Ada.read(ann)).isEqualTo(saved);
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroy();
    }
  }

  @Test
  void aDatabaseThatDiesIsStartedAgain() throws IOException {
    Customer saved = Ada.rename(ann, Ada.read(ann).getVersion(), "Ada before PostgreSQL died");

    crashPostgres();

    await()
        .atMost(Duration.ofSeconds(30))
        .ignoreExceptions()
        .until(() -> Ada.read(ann).equals(saved));
  }

  /** Only root uses unshare. For anybody else this is a plain restart. */
  @Test
  void itStartsWhereUserNamespacesAreForbidden(@TempDir Path bin) throws IOException {
    Files.writeString(bin.resolve("unshare"), "#!/bin/sh\nexit 1\n");
    assertThat(bin.resolve("unshare").toFile().setExecutable(true)).isTrue();
    Customer before = Ada.read(ann);

    serve(Map.of("PATH", bin + ":" + System.getenv("PATH")));

    assertThat(Ada.read(ann)).isEqualTo(before);
  }

  private static void serve(Map<String, String> environment) throws IOException {
    if (server != null) {
      ann.close();
      server.close();
    }
    server = new ServerProcess(environment, "--data-dir=" + folder);
    String address = server.address();
    String token = Run.of("token", "ann", "--data-dir=" + folder).out().strip();
    ann = HoldfastClient.builder(address).token(token).build();
  }

  private static void crashPostgres() throws IOException {
    ProcessHandle postmaster = postmaster();
    List<ProcessHandle> children = postmaster.children().toList();
    postmaster.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  private static ProcessHandle postmaster() throws IOException {
    return ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile()).get(0))).orElseThrow();
  }

  private static Path pidFile() {
    return folder.resolve("postgres/data/postmaster.pid");
  }

  private static DatabaseUrl url() {
    return DatabaseUrl.parse(Run.of("database-url", "--data-dir=" + folder).out());
  }

  private static String ask(String sql) throws SQLException {
    try (Connection connection = url().connect(10)) {
      ResultSet row = connection.createStatement().executeQuery(sql);
      row.next();
      return row.getString(1);
    }
  }
}
