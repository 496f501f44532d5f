/** What a Java team would write in place of Holdfast, behind Holdfast's own messages. */
@NullMarked
package dev.holdfast.benchmarks.peer;

import org.jspecify.annotations.NullMarked;
