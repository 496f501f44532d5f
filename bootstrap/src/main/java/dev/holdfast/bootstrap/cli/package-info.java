/** The commands that are ordinary clients of the service. */
@NullMarked
package dev.holdfast.bootstrap.cli;

import org.jspecify.annotations.NullMarked;
