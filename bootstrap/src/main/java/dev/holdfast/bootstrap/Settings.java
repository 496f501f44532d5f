package dev.holdfast.bootstrap;

import dev.holdfast.adapters.api.token.TokenIssuer;
import dev.holdfast.adapters.postgres.connection.DatabaseUrl;
import dev.holdfast.bootstrap.embeddeddb.DataFolder;
import io.grpc.ServerCredentials;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URL;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;
import picocli.CommandLine;

/**
 * What an instance runs with, checked.
 *
 * @param database none for the embedded one
 */
public record Settings(
    DataFolder folder,
    InetSocketAddress listen,
    @Nullable DatabaseUrl database,
    TokenIssuer issuer,
    ServerCredentials credentials,
    @Nullable InetSocketAddress metrics,
    @Nullable URL traces,
    Level logLevel) {

  /** From the arguments of {@code serve} alone, whatever the environment says. */
  public static Settings of(String... arguments) throws IOException {
    ServeOptions options = new ServeOptions();
    CommandLine command = new CommandLine(options);
    command.parseArgs(arguments);
    return options.check(command);
  }
}
