/** The load generator, and the drivers that turn its operations into each contender's calls. */
@NullMarked
package dev.holdfast.benchmarks.load;

import org.jspecify.annotations.NullMarked;
