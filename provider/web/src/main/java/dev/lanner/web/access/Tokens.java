package dev.lanner.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.bytes.Digests;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Makes and compares secrets. */
public final class Tokens {
    private static final int BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    private Tokens() {}

    public static String fresh() {
        byte[] bytes = new byte[BYTES];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** Takes a time that says nothing about the secret. */
    static boolean same(String given, String secret) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
    }

    /** A key by which to look a secret up, for the same reason. */
    static String digest(String secret) {
        return HexFormat.of().formatHex(Digests.sha256(secret.getBytes(UTF_8)));
    }
}
