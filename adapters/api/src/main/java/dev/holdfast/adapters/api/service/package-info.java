/** The gRPC edge: messages become domain values, and verdicts become replies and errors. */
@NullMarked
package dev.holdfast.adapters.api.service;

import org.jspecify.annotations.NullMarked;
