package dev.holdfast.application.port;

import dev.holdfast.domain.kind.Kind;
import java.util.List;

/** Makes kinds of what a site has declared. */
public interface KindCompiler {
  /**
   * The built-in kinds, with what the declaration adds to them, and then the declared ones. Each
   * has its schema. No bytes declare nothing.
   *
   * @param declaration a serialized {@code FileDescriptorSet}
   * @throws InvalidDeclarationException with all that is wrong
   */
  List<Kind> compile(byte[] declaration);
}
