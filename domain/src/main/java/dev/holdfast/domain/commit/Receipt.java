package dev.holdfast.domain.commit;

import java.util.List;

/**
 * What a request id stands for.
 *
 * @param records as the first success left those that it wrote, in order of first mention
 */
public record Receipt(Fingerprint fingerprint, List<RecordView> records) {}
