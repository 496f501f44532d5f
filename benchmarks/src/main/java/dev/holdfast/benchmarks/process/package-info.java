/** Starts and stops the contenders' processes, and reads what they cost. */
@NullMarked
package dev.holdfast.benchmarks.process;

import org.jspecify.annotations.NullMarked;
