/** Holdfast beside its peers: the workloads, the rounds, the targets and the chart. */
@NullMarked
package dev.holdfast.benchmarks.contest;

import org.jspecify.annotations.NullMarked;
