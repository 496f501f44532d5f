package dev.holdfast.bootstrap;

import com.google.common.io.Closer;
import com.google.common.net.HostAndPort;
import dev.holdfast.adapters.postgres.ConnectionPool;
import dev.holdfast.adapters.postgres.DatabaseUrl;
import dev.holdfast.adapters.postgres.Migrations;
import dev.holdfast.adapters.server.GrpcServer;
import dev.holdfast.adapters.telemetry.Telemetry;
import java.io.Closeable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;

/** One running server. What it starts, it stops in the opposite order. */
public final class Instance implements Closeable {
  private final Closer started;
  private final Telemetry telemetry;
  private final DatabaseUrl database;
  private final HostAndPort address;

  private Instance(Settings settings, Closer started)
      throws IOException, SQLException, InterruptedException {
    this.started = started;
    telemetry = started.register(new Telemetry(settings.metrics(), settings.traces()));
    database =
        settings.database() != null
            ? settings.database()
            : started.register(settings.folder().startDatabase()).url();
    Migrations.apply(database);
    ConnectionPool pool = new ConnectionPool(database);
    started.register(pool::close);

    GrpcServer server =
        new GrpcServer(
            settings.listen(),
            settings.credentials(),
            settings.issuer(),
            List.of(),
            telemetry::observe);
    started.register(() -> server.drain(() -> {}));
    address = server.start();
    pool.watch(
        answers -> {
          server.setHealthy(answers);
          telemetry.databaseAnswers(answers);
        });
  }

  /** Returns once calls succeed. If it fails, it leaves nothing running. */
  public static Instance start(Settings settings)
      throws IOException, SQLException, InterruptedException {
    Closer started = Closer.create();
    try {
      return new Instance(settings, started);
    } catch (IOException | SQLException | InterruptedException | RuntimeException e) {
      started.close();
      throw e;
    }
  }

  public HostAndPort address() {
    return address;
  }

  public OptionalInt metricsPort() {
    return telemetry.metricsPort();
  }

  public DatabaseUrl database() {
    return database;
  }

  /** Answers the calls that it has accepted, then stops. */
  @Override
  public synchronized void close() throws IOException {
    started.close();
  }
}
