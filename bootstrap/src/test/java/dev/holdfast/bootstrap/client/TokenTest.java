package dev.holdfast.bootstrap.client;

import static dev.holdfast.bootstrap.client.Samples.newCustomer;
import static dev.holdfast.bootstrap.client.Samples.raise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Streams;
import dev.holdfast.application.access.Scope;
import dev.holdfast.bootstrap.embeddeddb.DataFolder;
import dev.holdfast.client.Hold;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.HoldfastException;
import dev.holdfast.client.Reason;
import dev.holdfast.client.ReservedException;
import dev.holdfast.client.Watch;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.WatchRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** The service ends a watch or a wait when its token expires. */
class TokenTest extends ClientStories {
  private static final int ATTEMPTS = 3;

  private final String name = newCustomer(bob, 0);
  private final WatchRequest request = WatchRequest.newBuilder().addNames(name).build();
  private final AtomicInteger tokens = new AtomicInteger();

  private static String token(Duration life) {
    try {
      return new DataFolder(server.dataDir())
          .signingKey()
          .sign(new Operator("alice"), List.of(Scope.WRITE), life);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An expiry is rounded down to a second, so this lasts one at least. */
  private static String briefToken() {
    return token(Duration.ofSeconds(2));
  }

  private HoldfastClient client(Supplier<String> token) {
    Supplier<String> counted =
        () -> {
          tokens.incrementAndGet();
          return token.get();
        };
    return network.client(server, "alice").token(counted).attempts(ATTEMPTS).build();
  }

  private void awaitTokens(int count, Runnable meanwhile) {
    await()
        .atMost(Duration.ofSeconds(50))
        .pollInSameThread()
        .until(
            () -> {
              meanwhile.run();
              return tokens.get() >= count;
            });
  }

  private static void assertTokenRefused(ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            HoldfastException.class, e -> assertThat(e.reason()).isEqualTo(Reason.TOKEN_INVALID));
  }

  private static List<Long> versionsUntilDeleted(Watch watch) {
    return Streams.stream(watch)
        .flatMap(response -> response.getEventsList().stream())
        .map(event -> event.getRecord().getCustomer())
        .takeWhile(customer -> !customer.hasDeleteTime())
        .map(Customer::getVersion)
        .toList();
  }

  @Test
  void aWatchGoesOnWithFreshTokensAndHandsOutEachChangeOnce() {
    try (HoldfastClient client = client(TokenTest::briefToken);
        Watch watch = client.watch(request)) {
      CompletableFuture<List<Long>> seen =
          CompletableFuture.supplyAsync(() -> versionsUntilDeleted(watch));

      awaitTokens(ATTEMPTS + 1, () -> bob.run(work -> raise(work, name, 1)));
      long last = bob.customer(name).getVersion();
      bob.run(work -> work.delete(name));

      assertThat(seen.join()).isEqualTo(LongStream.rangeClosed(2, last).boxed().toList());
    }
  }

  @Test
  void aWaitOutlivesMoreTokensThanItHasAttempts() {
    try (HoldfastClient client = client(TokenTest::briefToken)) {
      CompletableFuture<Hold> turn;
      try (Hold unused = bob.reserve(name, "review")) {
        turn =
            CompletableFuture.supplyAsync(
                client.reserving(name).waitUpTo(Duration.ofMinutes(5))::reserve);
        awaitTokens(ATTEMPTS + 1, () -> {});
      }

      try (Hold hold = turn.join()) {
        assertThat(hold.reservation().getFence()).isEqualTo(2);
      }
    }
  }

  /** If each token began the wait anew, none would last until its end. */
  @Test
  void aResumedWaitHasOnlyTheTimeThatWasLeft() {
    try (HoldfastClient client = client(TokenTest::briefToken);
        Hold unused = bob.reserve(name, "review")) {
      assertThatThrownBy(client.reserving(name).waitUpTo(Duration.ofSeconds(3))::reserve)
          .isInstanceOf(ReservedException.class);
    }
  }

  @Test
  void withNoBetterTokenAWatchAndAWaitFailAndSayWhy() {
    String only = briefToken();
    try (HoldfastClient client = client(() -> only);
        Hold unused = bob.reserve(name, "review")) {
      assertTokenRefused(() -> client.watch(request).forEach(response -> {}));
      assertThat(tokens.getAndSet(0)).isEqualTo(ATTEMPTS);

      assertTokenRefused(client.reserving(name).waitUpTo(Duration.ofMinutes(5))::reserve);
    }
  }

  @Test
  void newTokensThatAreAllRefusedAreNoReasonToGoOn() {
    try (HoldfastClient client = client(() -> token(Duration.ofSeconds(-tokens.get())))) {
      assertTokenRefused(() -> client.watch(request));
      assertTokenRefused(client.reserving(name).waitUpTo(Duration.ofMinutes(5))::reserve);
    }
  }
}
