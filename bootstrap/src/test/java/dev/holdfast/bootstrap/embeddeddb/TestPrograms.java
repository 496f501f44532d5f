package dev.holdfast.bootstrap.embeddeddb;

import java.io.IOException;
import java.nio.file.Path;

/** The embedded database's programs, for tests that run PostgreSQL servers of their own. */
public final class TestPrograms {
  private final Account account;
  private final Programs programs;

  public TestPrograms(Path home) throws IOException, InterruptedException {
    account = Account.choose(home, home.resolve("data"));
    programs = new Programs(home, account);
  }

  public void run(Path cluster, String program, String... arguments)
      throws IOException, InterruptedException {
    account.own(PrivateFiles.folder(cluster));
    programs.run(cluster, program, arguments);
  }
}
