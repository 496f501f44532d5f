/** The program: its settings, its wiring, and the commands that run a server. */
@NullMarked
package dev.holdfast.bootstrap;

import org.jspecify.annotations.NullMarked;
