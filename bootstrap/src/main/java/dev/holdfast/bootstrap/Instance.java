package dev.holdfast.bootstrap;

import com.google.common.io.Closer;
import com.google.common.net.HostAndPort;
import com.google.inject.Guice;
import dev.holdfast.adapters.api.telemetry.Telemetry;
import dev.holdfast.adapters.api.transport.GrpcServer;
import dev.holdfast.adapters.postgres.connection.ConnectionPool;
import dev.holdfast.adapters.postgres.connection.DatabaseUrl;
import dev.holdfast.adapters.postgres.lineage.Lineage;
import dev.holdfast.adapters.postgres.migration.Migrations;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.bootstrap.embeddeddb.EmbeddedDatabase;
import java.io.Closeable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.OptionalInt;
import javax.sql.DataSource;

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
    if (settings.database() != null) {
      database = settings.database();
      Migrations.apply(database);
    } else {
      EmbeddedDatabase embedded = started.register(settings.folder().startDatabase());
      embedded.migrate(Lineage.Cause.COPIED_FOLDER);
      database = embedded.url();
    }
    ConnectionPool pool = new ConnectionPool(database);
    started.register(pool::close);
    Core core = wire(pool.dataSource(), telemetry);
    started.register(core::close);
    telemetry.observe(pool::reportTo, core::backlog, core::watchLag);

    GrpcServer server =
        new GrpcServer(
            settings.listen(),
            settings.credentials(),
            settings.issuer(),
            core.services(),
            telemetry::observe);
    started.register(() -> server.drain(core::endStreams));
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

  private static Core wire(DataSource dataSource, CommitObserver observer) {
    // Nothing is intercepted, and generating classes takes time and draws warnings from JDK 24 on.
    System.setProperty("guice_bytecode_gen_option", "DISABLED");
    return Guice.createInjector(
            new CoreModule(),
            binder -> {
              binder.requireExplicitBindings();
              binder.bind(DataSource.class).toInstance(dataSource);
              binder.bind(CommitObserver.class).toInstance(observer);
            })
        .getInstance(Core.class);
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
