package dev.lanner.manager.store.journal;

import java.util.zip.CRC32C;

/** CRC32C, the one checksum of the store. */
public final class Checksum {
    private Checksum() {}

    public static int of(byte[] bytes, int offset, int length) {
        var crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
