package dev.holdfast.bootstrap.contract;

import com.google.common.io.Resources;
import dev.holdfast.adapters.cli.kinds.ProtoCompiler;
import dev.holdfast.v1.ApplyKindsRequest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;

/** A test class with two instances of its own, so that its declarations reach no other. */
abstract class DeclaringFixture extends EndToEndFixture {
  @AutoClose private static Shared own;

  @BeforeAll
  static void startWithTheShopDeclared() throws IOException {
    own = new Shared();
    own.use();
    declare("");
  }

  /** Applies shop.proto with more at its end, through Alice's instance. */
  static void declare(String more) throws IOException {
    String shop =
        Resources.toString(
            DeclaringFixture.class.getResource("shop.proto"), StandardCharsets.UTF_8);
    instances
        .eve("--scope=admin")
        .kinds()
        .applyKinds(
            ApplyKindsRequest.newBuilder()
                .setFiles(ProtoCompiler.compile("shop.proto", shop + more))
                .build());
  }
}
