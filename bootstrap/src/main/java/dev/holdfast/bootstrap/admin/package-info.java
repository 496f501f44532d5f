/** The entry point, and the commands that run and look after a server. */
@NullMarked
package dev.holdfast.bootstrap.admin;

import org.jspecify.annotations.NullMarked;
