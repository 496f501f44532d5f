/** The data folder: the signing key and the embedded PostgreSQL. */
@NullMarked
package dev.holdfast.bootstrap.folder;

import org.jspecify.annotations.NullMarked;
