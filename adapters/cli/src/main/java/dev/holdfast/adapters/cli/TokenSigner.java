package dev.holdfast.adapters.cli;

import java.io.IOException;

/** Signs a token for a command that is given none. Its picocli options say where the key is. */
public interface TokenSigner {
  /** A token in the user's login name, which may always read. */
  String sign(boolean mayWrite) throws IOException;
}
