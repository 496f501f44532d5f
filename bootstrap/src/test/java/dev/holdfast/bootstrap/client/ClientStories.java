package dev.holdfast.bootstrap.client;

import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.client.HoldfastClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;

/** A server for the class, Bob on a sound network, and Alice on one that each test may break. */
@Timeout(60)
abstract class ClientStories {
  static TestServer server;
  static HoldfastClient bob;

  final FaultyNetwork network = new FaultyNetwork();
  final HoldfastClient alice = network.client(server, "alice").build();

  @BeforeAll
  static void startServer() {
    server = TestServer.start();
    bob = server.client("bob");
  }

  @AfterEach
  void closeAlice() {
    alice.close();
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }
}
