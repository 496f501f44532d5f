package dev.holdfast.adapters.api.declared;

import dev.holdfast.adapters.api.message.MessageCatalog;
import dev.holdfast.application.port.KindCompiler;
import dev.holdfast.domain.kind.Kind;
import java.util.List;

/** Makes kinds of a site's .proto files. */
public final class ProtoKindCompiler implements KindCompiler {
  @Override
  public List<Kind> compile(byte[] declaration) {
    if (declaration.length > 0) {
      throw new UnsupportedOperationException();
    }
    return MessageCatalog.BUILT_IN.stream()
        .map(messages -> messages.kind().with(messages))
        .toList();
  }
}
