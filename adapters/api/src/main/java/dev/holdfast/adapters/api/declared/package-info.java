/** Makes kinds of what a site declares in .proto files. */
@NullMarked
package dev.holdfast.adapters.api.declared;

import org.jspecify.annotations.NullMarked;
