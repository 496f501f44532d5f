package dev.holdfast.bootstrap.cli;

import dev.holdfast.application.access.Scope;
import dev.holdfast.bootstrap.embeddeddb.FolderOptions;
import dev.holdfast.client.ClientBuilder;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.domain.record.Operator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options by which a client command reaches a server. */
public final class Connection {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Mixin private FolderOptions files = new FolderOptions();

  @Option(
      names = "--server",
      paramLabel = "HOST:PORT",
      description = "Default: 127.0.0.1:50051. Off loopback, TLS is used.")
  private String server = "127.0.0.1:50051";

  @Option(
      names = "--token",
      paramLabel = "TOKEN",
      description = "A bearer token. Default: one in your login name, signed with the local key.")
  private @Nullable String token;

  @Option(names = "--tls", description = "Uses TLS on loopback too.")
  private boolean tls;

  @Option(
      names = "--tls-ca",
      paramLabel = "FILE",
      description = "Uses TLS, and trusts only these certificates.")
  private @Nullable Path authority;

  @Option(names = "--client-cert", paramLabel = "FILE", description = "A certificate to present.")
  private @Nullable Path certificate;

  @Option(names = "--client-key", paramLabel = "FILE", description = "Its key, in PKCS #8 PEM.")
  private @Nullable Path key;

  @Option(names = "--plaintext", description = "Uses no TLS, even off loopback.")
  private boolean plaintext;

  /** Connects with the given token, or else with one that has these scopes and no more. */
  public HoldfastClient open(Scope... scopes) {
    if ((certificate == null) != (key == null)) {
      throw misuse("--client-cert and --client-key: give both or neither");
    }
    if (plaintext && (tls || authority != null || certificate != null)) {
      throw misuse("--plaintext: cannot go with the options for TLS");
    }
    if (token != null && !token.strip().matches("[!-~]+")) {
      throw misuse("--token: must be the token alone, as `holdfast token` prints it");
    }
    ClientBuilder client = builder();
    if (tls) {
      client.tls();
    }
    if (authority != null) {
      client.trust(authority);
    }
    if (certificate != null && key != null) {
      client.clientCertificate(certificate, key);
    }
    if (plaintext) {
      client.plaintext();
    }
    client.token(token == null ? signed(scopes) : token.strip());
    try {
      return client.build();
    } catch (RuntimeException e) { // gRPC's own message is a list of its classes.
      throw misuse("--server must be HOST:PORT, and each file for TLS must be in PEM form");
    }
  }

  private ClientBuilder builder() {
    try {
      if (!server.matches("https?://.*")) {
        return HoldfastClient.builder(server);
      }
    } catch (IllegalArgumentException e) {
      // It gets the same answer as a web address.
    }
    throw misuse("--server: must be HOST:PORT, such as 127.0.0.1:50051");
  }

  private String signed(Scope... scopes) {
    // A key made now would be one that no server knows.
    if (Files.notExists(files.signingKeyFile())) {
      throw new IllegalStateException(
          "There is no signing key at "
              + files.signingKeyFile()
              + ". Give --token, or the --data-dir of the server.");
    }
    try {
      Operator me = new Operator(System.getProperty("user.name"));
      return files.signingKey().sign(me, List.of(scopes), Duration.ofHours(12));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ParameterException misuse(String why) {
    return new ParameterException(spec.commandLine(), why);
  }
}
