package dev.holdfast.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.client.ClientBuilder;
import dev.holdfast.client.HoldfastClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private record Pair(Path certificate, Path key) {}

  @TempDir static Path folder;

  private static Pair site;
  private static Pair teller;
  private static TestServer open;
  private static TestServer mutual;

  @BeforeAll
  static void start() throws Exception {
    site = selfSigned("site", "RSA");
    teller = selfSigned("teller", "EC");
    String certificate = "--tls-cert=" + site.certificate();
    String key = "--tls-key=" + site.key();
    open = TestServer.start(certificate, key);
    mutual = open.another(certificate, key, "--tls-client-ca=" + teller.certificate());
    try (HoldfastClient client = client(open, tls -> tls.trust(site.certificate()))) {
      Ada.create(client);
    }
  }

  @AfterAll
  static void stop() {
    open.close();
  }

  @Test
  void aServerWithTlsAnswersNoPlaintext() {
    assertRefused(open, ClientBuilder::plaintext);
  }

  @Test
  void withAnAuthorityForClientsOnlyItsCertificatesGetIn() {
    assertRefused(mutual, tls -> tls.trust(site.certificate()));
    assertRefused(
        mutual,
        tls -> tls.trust(site.certificate()).clientCertificate(site.certificate(), site.key()));

    Run export =
        mutual.run(
            "export",
            "customers",
            "--tls-ca=" + site.certificate(),
            "--client-cert=" + teller.certificate(),
            "--client-key=" + teller.key());

    assertThat(export.out()).contains("Ada Lovelace");
  }

  @Test
  void aKeyOfAnotherCertificateIsABadSetting() {
    assertThatThrownBy(
            () ->
                Settings.of(
                    "--data-dir=" + folder,
                    "--tls-cert=" + site.certificate(),
                    "--tls-key=" + teller.key()))
        .hasMessage("--tls-key: is not the key of the certificate");
  }

  @Test
  void swappedFilesAreBothNamed() {
    assertThatThrownBy(
            () ->
                Settings.of(
                    "--data-dir=" + folder,
                    "--tls-cert=" + site.key(),
                    "--tls-key=" + site.certificate()))
        .hasMessageContainingAll("--tls-cert: holds no certificate", "--tls-key: holds no RSA");
  }

  private static void assertRefused(TestServer server, UnaryOperator<ClientBuilder> transport) {
    try (HoldfastClient client = client(server, transport)) {
      assertThatThrownBy(() -> Ada.read(client)).hasMessageStartingWith("UNAVAILABLE");
    }
  }

  private static HoldfastClient client(TestServer server, UnaryOperator<ClientBuilder> transport) {
    return transport
        .apply(HoldfastClient.builder(server.address()))
        .token(server.token("ann"))
        .attempts(1)
        .build();
  }

  private static Pair selfSigned(String name, String algorithm) throws Exception {
    Path store = folder.resolve(name + ".p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> command =
        List.of(
            keytool,
            "-genkeypair",
            "-alias",
            name,
            "-keyalg",
            algorithm,
            "-dname",
            "CN=" + name,
            "-ext",
            "SAN=IP:127.0.0.1",
            "-keystore",
            store.toString(),
            "-storepass",
            "password");
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    char[] password = "password".toCharArray();
    KeyStore keys = KeyStore.getInstance(store.toFile(), password);
    return new Pair(
        pem(name + ".pem", "CERTIFICATE", keys.getCertificate(name).getEncoded()),
        pem(name + ".key", "PRIVATE KEY", keys.getKey(name, password).getEncoded()));
  }

  private static Path pem(String file, String label, byte[] der) throws Exception {
    String body = Base64.getMimeEncoder().encodeToString(der);
    return Files.writeString(
        folder.resolve(file),
        "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, body, label));
  }
}
