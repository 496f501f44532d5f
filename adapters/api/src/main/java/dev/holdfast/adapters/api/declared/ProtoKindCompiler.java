package dev.holdfast.adapters.api.declared;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.protobuf.ByteString;
import dev.holdfast.adapters.api.message.MessageCatalog;
import dev.holdfast.application.port.KindCompiler;
import dev.holdfast.domain.kind.Kind;
import java.util.List;

/** Makes kinds of a site's .proto files. */
public final class ProtoKindCompiler implements KindCompiler {
  /** A change compiles the declaration in force and the coming one, each several times. */
  private final Cache<ByteString, List<Kind>> recent =
      Caffeine.newBuilder().maximumSize(3).softValues().executor(Runnable::run).build();

  @Override
  public List<Kind> compile(byte[] declaration) {
    // Every start comes here, and should not wait for CEL and protovalidate to load.
    if (declaration.length == 0) {
      return MessageCatalog.BUILT_IN.stream()
          .map(messages -> messages.kind().with(messages))
          .toList();
    }
    return recent.get(ByteString.copyFrom(declaration), bytes -> Compilation.kindsOf(bytes));
  }
}
