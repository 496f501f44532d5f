package dev.holdfast.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientBuilderTest {
  @ParameterizedTest
  @CsvSource({
    "localhost:50051, true",
    "127.0.0.1:50051, true",
    "[::1]:50051, true",
    "dns:///localhost:50051, true",
    "holdfast.example:50051, false",
    "localhost.example:50051, false",
    "127.0.0.1.example:50051, false",
    "192.0.2.1:50051, false",
    "dns://127.0.0.1:53/holdfast.example:50051, false",
  })
  void onlyLoopbackGoesWithoutTlsByDefault(String target, boolean plaintext) {
    assertThat(ClientBuilder.isLoopback(target)).isEqualTo(plaintext);
  }

  @Test
  void aClientNeedsAToken() {
    assertThatIllegalStateException()
        .isThrownBy(() -> HoldfastClient.builder("localhost:0").build());
  }
}
