package dev.holdfast.adapters.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server is chosen once for each JVM, so this starts another. */
class TestDatabaseTest {
  private final List<String> requests = new CopyOnWriteArrayList<>();

  /** What the other JVM does. */
  public static void main(String[] arguments) {
    try (TestDatabase database = TestDatabase.empty()) {
      System.out.println(database.sql("SELECT 'answers ' || 6 * 7"));
    }
    System.exit(0);
  }

  @Test
  void whereDockerCannotPullAnImageTheEmbeddedServerIsUsed(@TempDir Path home) throws Exception {
    HttpServer docker =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    docker.createContext("/", this::answerAsDockerWithNoImages);
    docker.start();
    try {
      ProcessBuilder other =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-Duser.home=" + home,
                  "-cp",
                  System.getProperty("java.class.path"),
                  TestDatabaseTest.class.getName())
              .redirectErrorStream(true);
      other.environment().keySet().retainAll(List.of("PATH", "LANG"));
      other.environment().put("DOCKER_HOST", "tcp://127.0.0.1:" + docker.getAddress().getPort());

      String output = new String(other.start().getInputStream().readAllBytes(), UTF_8);

      assertThat(output).contains("tests use the embedded PostgreSQL", "answers 42");
      assertThat(requests).anyMatch(path -> path.endsWith("/images/create"));
    } finally {
      docker.stop(0);
    }
  }

  private void answerAsDockerWithNoImages(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    requests.add(path);
    String body =
        switch (path.replaceFirst("^/v[\\d.]+", "")) {
          case "/_ping" -> "OK";
          case "/info" -> "{\"OSType\": \"linux\", \"MemTotal\": 0}";
          case "/version" -> "{\"Version\": \"28.0.0\", \"ApiVersion\": \"1.48\"}";
          case "/images/json" -> "[]";
          default -> "";
        };
    try (exchange) {
      exchange.sendResponseHeaders(body.isEmpty() ? 404 : 200, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
