package dev.holdfast.bootstrap.admin;

import static java.util.stream.Collectors.joining;

import com.google.common.net.HostAndPort;
import dev.holdfast.adapters.api.token.SigningKey;
import dev.holdfast.bootstrap.ServeOptions;
import dev.holdfast.bootstrap.Settings;
import io.grpc.TlsServerCredentials;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A grpcurl command to paste in any folder. It fetches its own token, so that none is printed. */
final class FirstCall {
  private FirstCall() {}

  static String line(ServeOptions options, Settings settings, HostAndPort address) {
    String transport = settings.credentials() instanceof TlsServerCredentials ? "" : "-plaintext ";
    String certificate = options.wantsClientCertificates() ? "-cert \"$CERT\" -key \"$KEY\" " : "";
    String token =
        settings.issuer() instanceof SigningKey ? "$(" + tokenCommand(options) + ")" : "$TOKEN";
    HostAndPort target =
        settings.listen().getAddress().isAnyLocalAddress()
            ? HostAndPort.fromParts("localhost", address.getPort())
            : address;
    return "grpcurl %s%s-H \"authorization: Bearer %s\" %s holdfast.v1.CustomerService/ListCustomers"
        .formatted(transport, certificate, token, quoted(target.toString()));
  }

  private static String tokenCommand(ServeOptions options) {
    List<String> words = new ArrayList<>(thisProgram());
    words.addAll(List.of("token", "alice"));
    words.addAll(options.files().keyArguments());
    return words.stream().map(FirstCall::quoted).collect(joining(" "));
  }

  private static List<String> thisProgram() {
    String launcher = System.getProperty("holdfast.launcher");
    if (launcher != null) {
      return List.of(launcher);
    }
    String classPath = System.getProperty("java.class.path");
    return classPath.contains(":")
        ? List.of("java", "-cp", classPath, Main.class.getName())
        : List.of("java", "-jar", Path.of(classPath).toAbsolutePath().toString());
  }

  private static String quoted(String word) {
    return word.matches("[\\w./:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
