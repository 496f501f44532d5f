package dev.holdfast.bootstrap.embeddeddb;

import dev.holdfast.adapters.api.token.SigningKey;
import dev.holdfast.adapters.postgres.connection.DatabaseUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where an instance keeps its signing key and, unless it is given a database, its own. */
public record DataFolder(Path path) {
  public DataFolder {
    path = path.toAbsolutePath().normalize();
  }

  public Path signingKeyFile() {
    return path.resolve("signing-key");
  }

  /** The folder's key, made on first use. */
  public SigningKey signingKey() throws IOException {
    PrivateFiles.folder(path);
    return new SigningKey(PrivateFiles.secret(signingKeyFile()));
  }

  public boolean hasDatabase() {
    return Files.isDirectory(postgres());
  }

  public EmbeddedDatabase startDatabase() throws IOException, InterruptedException {
    PrivateFiles.folder(path);
    return EmbeddedDatabase.start(PrivateFiles.folder(postgres()).toRealPath());
  }

  /** The URL of the embedded database, which must be running. */
  public DatabaseUrl databaseUrl() throws IOException {
    Postmaster running =
        hasDatabase() ? Postmaster.find(postgres().toRealPath()).orElse(null) : null;
    if (running == null) {
      throw new IOException(
          "No embedded database is running in " + path + ". Start it with `holdfast serve`.");
    }
    return EmbeddedDatabase.url(postgres(), running.port());
  }

  private Path postgres() {
    return path.resolve("postgres");
  }
}
