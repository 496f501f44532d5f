package dev.holdfast.bootstrap;

import com.google.common.io.Closer;
import dev.holdfast.adapters.api.telemetry.Logs;
import dev.holdfast.adapters.api.token.SigningKey;
import dev.holdfast.adapters.postgres.TestDatabase;
import dev.holdfast.application.access.Scope;
import dev.holdfast.bootstrap.embeddeddb.DataFolder;
import dev.holdfast.bootstrap.embeddeddb.PrivateFiles;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.domain.record.Operator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slf4j.event.Level;

/** An instance in this JVM, over Netty and on a database of its own. */
public final class TestServer implements AutoCloseable {
  static {
    Logs.start(Level.WARN);
  }

  private final Closer owned;
  private final TestDatabase database;
  private final Path dataDir;
  private final List<String> options;
  private final SigningKey key;
  private Instance instance;

  private TestServer(Closer owned, TestDatabase database, Path dataDir, String... options) {
    this.owned = owned;
    this.database = database;
    this.dataDir = dataDir;
    this.options = List.of(options);
    try {
      key = new DataFolder(dataDir).signingKey();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    instance = launch("127.0.0.1:0");
    owned.register(this::stop);
  }

  /** Starts one with any further options of {@code serve}. */
  public static TestServer start(String... options) {
    Closer owned = Closer.create();
    TestDatabase database = TestDatabase.create();
    owned.register(database::close);
    try {
      Path dataDir = Files.createTempDirectory("holdfast-test-");
      owned.register(() -> PrivateFiles.delete(dataDir));
      return new TestServer(owned, database, dataDir, options);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A further instance with the same database and key. It is closed with this one, or sooner. */
  public synchronized TestServer another(String... options) {
    TestServer other = new TestServer(Closer.create(), database, dataDir, options);
    owned.register(other::close);
    return other;
  }

  /** HOST:PORT. */
  public String address() {
    return instance.address().toString();
  }

  public int metricsPort() {
    return instance.metricsPort().orElseThrow();
  }

  public TestDatabase database() {
    return database;
  }

  public Path dataDir() {
    return dataDir;
  }

  /** A token with these scopes, or with read and write if none is named. */
  public String token(String operator, Scope... scopes) {
    List<Scope> granted = scopes.length == 0 ? List.of(Scope.READ, Scope.WRITE) : List.of(scopes);
    return key.sign(new Operator(operator), granted, Duration.ofHours(1));
  }

  /** A client with such a token, which is closed with the server. */
  public HoldfastClient client(String operator, Scope... scopes) {
    return clientWith(token(operator, scopes));
  }

  public synchronized HoldfastClient clientWith(String token) {
    HoldfastClient client = HoldfastClient.builder(address()).token(token).build();
    owned.register(client::close);
    return client;
  }

  /** Runs a client command of the command line against this server. */
  public Run run(String... arguments) {
    return Run.of(
        Map.of("HOLDFAST_SERVER", address(), "HOLDFAST_DATA_DIR", dataDir.toString()), arguments);
  }

  /** Stops as on SIGTERM, and keeps the database and the clients. */
  public void stop() {
    try {
      instance.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Stops if need be, and starts again at the same address. */
  public void restart() {
    stop();
    instance = launch(address());
  }

  @Override
  public synchronized void close() {
    try {
      owned.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Instance launch(String address) {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("--data-dir=" + dataDir, "--listen=" + address));
    if (options.stream().noneMatch(option -> option.startsWith("--database-url"))) {
      arguments.add("--database-url=" + database.url());
    }
    try {
      return Instance.start(Settings.of(arguments.toArray(String[]::new)));
    } catch (IOException | SQLException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
