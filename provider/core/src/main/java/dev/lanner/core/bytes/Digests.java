package dev.lanner.core.bytes;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** One-way digests. */
public final class Digests {
    private Digests() {}

    public static byte[] sha256(byte[] bytes) {
        return sha256().digest(bytes);
    }

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK must have SHA-256.", e);
        }
    }
}
