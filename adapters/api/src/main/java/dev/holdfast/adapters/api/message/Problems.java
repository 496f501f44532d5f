package dev.holdfast.adapters.api.message;

import com.google.protobuf.Descriptors.GenericDescriptor;

/** Collects what is wrong with a declaration. */
@FunctionalInterface
public interface Problems {
  /** The cause completes a sentence that starts with the descriptor's name. */
  void add(GenericDescriptor where, String cause);
}
