/** What all commands share: how they are run, reach a server, and print. */
@NullMarked
package dev.holdfast.adapters.cli;

import org.jspecify.annotations.NullMarked;
