package dev.holdfast.domain.kind;

import java.util.UUID;

/** Stands for some values in one index, however long they are. */
public record IndexKey(UUID digest) {}
