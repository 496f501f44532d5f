package dev.holdfast.bootstrap.embeddeddb;

import java.io.IOException;
import java.nio.file.Path;

/** The embedded database's programs, for tests that run PostgreSQL servers of their own. */
public final class TestBinaries {
  private final OsUser user;
  private final PostgresBinaries binaries;

  public TestBinaries(Path home) throws IOException, InterruptedException {
    user = OsUser.choose(home, home.resolve("data"));
    binaries = new PostgresBinaries(home, user);
  }

  public void run(Path cluster, String program, String... arguments)
      throws IOException, InterruptedException {
    user.own(PrivateFiles.folder(cluster));
    binaries.run(cluster, program, arguments);
  }
}
