/** The gRPC edge: messages become domain values, and verdicts become replies and errors. */
@NullMarked
package dev.holdfast.adapters.grpc;

import org.jspecify.annotations.NullMarked;
