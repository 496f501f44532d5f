package dev.holdfast.adapters.api.token;

import static dev.holdfast.adapters.api.transport.EchoServer.bearer;
import static dev.holdfast.adapters.api.transport.EchoServer.whoCalls;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.holdfast.adapters.api.transport.EchoServer;
import dev.holdfast.adapters.api.transport.RefusalText;
import dev.holdfast.application.access.Grant;
import dev.holdfast.application.access.Scope;
import dev.holdfast.domain.record.Operator;
import io.grpc.Channel;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AuthenticatorTest {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final String INVALID = "UNAUTHENTICATED TOKEN_INVALID";
  private static final String PORTAL = bearer("portal", HOUR, Scope.DELEGATE);

  @AutoClose private static final EchoServer echo = new EchoServer(EchoServer.KEY);

  @Test
  void aTokenNamesItsCallerAndScopesOnTheFirstCallAndOnLaterOnes() {
    Channel zoe = echo.sending("authorization", bearer("Zoë", HOUR, Scope.READ, Scope.WRITE));

    assertThat(List.of(whoCalls(zoe), whoCalls(zoe)))
        .containsOnly("Zoë for Zoë [holdfast.read, holdfast.write] []");
  }

  @Test
  void thereIsNoOpenMode() {
    assertThat(RefusalText.of(() -> whoCalls(echo.sending()))).startsWith(INVALID);
  }

  static Stream<String> badHeaders() throws ParseException {
    String stranger =
        new SigningKey("another site's key, just as long as ours")
            .sign(new Operator("ann"), List.of(Scope.WRITE), HOUR);
    return Stream.of(
        "Bearer " + stranger,
        "Bearer " + new PlainJWT(SignedJWT.parse(stranger).getJWTClaimsSet()).serialize(),
        bearer("ann", Duration.ofSeconds(-1), Scope.WRITE),
        bearer("ann", HOUR, Scope.WRITE).replace("Bearer", "Basic"),
        "Bearer a.b.c",
        "Bearer");
  }

  @ParameterizedTest
  @MethodSource("badHeaders")
  void aBadTokenIsRefused(String header) {
    assertThat(RefusalText.of(() -> whoCalls(echo.sending("authorization", header))))
        .startsWith(INVALID);
  }

  @Test
  void aRememberedTokenStillExpires() {
    whoCalls(echo.sending("authorization", PORTAL)); // Connects before the seconds count.
    Channel ann = echo.sending("authorization", bearer("ann", Duration.ofSeconds(3)));
    whoCalls(ann);

    await()
        .untilAsserted(() -> assertThat(RefusalText.of(() -> whoCalls(ann))).contains("expired"));
  }

  @Test
  void aDelegateActsForThePersonThatItNames() {
    assertThat(whoCalls(echo.sending("authorization", PORTAL, "x-operator", "Zo%C3%AB+1%20b")))
        .startsWith("portal for Zoë+1 b");
    assertThat(whoCalls(echo.sending("authorization", PORTAL))).startsWith("portal for portal");
  }

  @Test
  void aDelegateKeepsItsOwnRolesAndLimits() {
    List<Grant> grants = List.of(new Grant(Scope.DELEGATE), new Grant(Scope.WRITE, "accounts"));
    String portal =
        "Bearer " + EchoServer.KEY.sign(new Operator("portal"), grants, List.of("teller"), HOUR);

    assertThat(whoCalls(echo.sending("authorization", portal, "x-operator", "ann")))
        .isEqualTo("portal for ann [holdfast.delegate, holdfast.write:accounts] [teller]");
  }

  @Test
  void namingAnOperatorWithoutTheScopeIsRefusedNotIgnored() {
    String supervisor = bearer("sue", HOUR, Scope.SUPERVISE);

    assertThat(
            RefusalText.of(
                () -> whoCalls(echo.sending("authorization", supervisor, "x-operator", "sue"))))
        .startsWith("PERMISSION_DENIED SCOPE_MISSING");
  }

  static Stream<String> badOperators() {
    return Stream.of("", "%20", "100%", "Zo%EB", "a%00", "x".repeat(257));
  }

  @ParameterizedTest
  @MethodSource("badOperators")
  void anOperatorThatCannotBeReadIsRefused(String name) {
    assertThat(
            RefusalText.of(
                () -> whoCalls(echo.sending("authorization", PORTAL, "x-operator", name))))
        .startsWith("INVALID_ARGUMENT INVALID_FIELD The header x-operator");
  }

  @Test
  void twoOperatorsAreRefused() {
    Channel both = echo.sending("authorization", PORTAL, "x-operator", "ann", "x-operator", "bob");

    assertThat(RefusalText.of(() -> whoCalls(both))).contains("must be sent once");
  }
}
