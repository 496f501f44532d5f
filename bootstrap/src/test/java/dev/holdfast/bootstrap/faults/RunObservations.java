package dev.holdfast.bootstrap.faults;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import java.util.List;

/**
 * All that the checker knows of a run.
 *
 * @param owed how many entries each record had before the watch was told to end; lapses are
 *     journaled even after the operators have left
 * @param findings of {@code Verify}
 */
record RunObservations(
    History history,
    ListMultimap<String, ObservedChange> journal,
    ListMultimap<String, ObservedChange> watched,
    Multiset<String> owed,
    List<String> findings) {}
