package dev.holdfast.domain.kind;

import java.util.Map;
import java.util.function.Consumer;

/**
 * A map of text, in which each key is a field of its own: {@code attributes.city}.
 *
 * @param check refuses entries that a request may not set
 */
public record MapField(String path, Consumer<Map<String, String>> check) {}
