package dev.lanner.core.bytes;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** One-way digests. */
public final class Digests {
    private Digests() {}

    public static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK must have SHA-256.", e);
        }
    }
}
