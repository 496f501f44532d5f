/** The command kinds, and the protoc with which it compiles a site's declarations. */
@NullMarked
package dev.holdfast.adapters.cli.kinds;

import org.jspecify.annotations.NullMarked;
