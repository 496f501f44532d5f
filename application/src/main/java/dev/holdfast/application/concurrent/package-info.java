/** Bounded queues and the threads that serve them, so that no caller's thread ever blocks. */
@NullMarked
package dev.holdfast.application.concurrent;

import org.jspecify.annotations.NullMarked;
