/** Holdfast alone, one call at a time: every method, deep history, and waiting. */
@NullMarked
package dev.holdfast.benchmarks.survey;

import org.jspecify.annotations.NullMarked;
