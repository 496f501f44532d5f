/** The gRPC transport: listening, TLS, health, and the bounds on what is in flight. */
@NullMarked
package dev.holdfast.adapters.api.transport;

import org.jspecify.annotations.NullMarked;
