package dev.holdfast.adapters.cli;

import java.io.IOException;

/** Signs a token for a command that is given none. Its picocli options say where the key is. */
public interface TokenSigner {
  /** What a command needs. Each includes those before it. */
  enum Access {
    READ,
    WRITE,
    ADMINISTER
  }

  /** A token in the user's login name. */
  String sign(Access access) throws IOException;
}
