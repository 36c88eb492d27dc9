package dev.lanner.core.message;

/** The 64-bit digests by which messages are indexed. Different ids may share one, so a hit must be checked. Never 0. */
final class Tags {
    private static final long FNV_BASIS = 0xCBF29CE484222325L;
    private static final long FNV_PRIME = 0x100000001B3L;

    private Tags() {}

    static long ofText(byte[] utf8, int from, int to) {
        long hash = FNV_BASIS;
        for (int at = from; at < to; at++) {
            hash = (hash ^ (utf8[at] & 0xFF)) * FNV_PRIME;
        }
        return notZero(hash);
    }

    /** One manager's ids get consecutive tags, so that they land side by side in an index. */
    static long ofId(long managerHigh, long managerLow, long counter) {
        return notZero((managerHigh * FNV_PRIME + managerLow) * FNV_PRIME + counter);
    }

    private static long notZero(long tag) {
        return tag == 0 ? 1 : tag;
    }
}
