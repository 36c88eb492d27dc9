package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Digests;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Arrays;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** What is kept of a password: PBKDF2 with HMAC-SHA-256. Making one or checking against one is slow on purpose. */
public final class PasswordHash {
    public static final int PASSWORD_LENGTH_MIN = 8;

    private static final int ITERATIONS = 600_000;
    private static final int ITERATIONS_MAX = 2_000_000;
    private static final int SALT_BYTES = 16;
    private static final int HASH_BYTES = 32;

    /** Matches no password, and takes as long as any other to say so. */
    public static final PasswordHash NONE = new PasswordHash(ITERATIONS, new byte[SALT_BYTES], new byte[HASH_BYTES]);

    private final int iterations;
    private final byte[] salt;
    private final byte[] hash;

    private PasswordHash(int iterations, byte[] salt, byte[] hash) {
        this.iterations = iterations;
        this.salt = salt;
        this.hash = hash;
    }

    public static PasswordHash of(String password) {
        return of(password, ITERATIONS);
    }

    /** Few iterations are for tests, which make many users. */
    public static PasswordHash of(String password, int iterations) {
        if (password.length() < PASSWORD_LENGTH_MIN || password.length() > Login.PASSWORD_LENGTH_MAX) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A password has %d to %d characters, so nothing was changed."
                            .formatted(PASSWORD_LENGTH_MIN, Login.PASSWORD_LENGTH_MAX));
        }
        byte[] salt = new byte[SALT_BYTES];
        Salts.SOURCE.nextBytes(salt);
        return new PasswordHash(iterations, salt, derive(password, salt, iterations));
    }

    public boolean matches(String password) {
        return MessageDigest.isEqual(hash, derive(password, salt, iterations));
    }

    public boolean isNone() {
        return Arrays.equals(hash, NONE.hash);
    }

    /** A quick digest, to be kept in memory alone, by which a password that has matched is known again. */
    public byte[] fingerprint(String password) {
        return Digests.sha256(new Encoder(128).bytes(salt).text(password).toBytes());
    }

    public static PasswordHash read(Decoder in) {
        int iterations = in.count();
        if (iterations < 1 || iterations > ITERATIONS_MAX) {
            throw Decoder.malformed("a password's hash cannot have " + iterations + " iterations");
        }
        return new PasswordHash(iterations, in.raw(SALT_BYTES), in.raw(HASH_BYTES));
    }

    public Encoder write(Encoder out) {
        return out.number(iterations).raw(salt, 0, SALT_BYTES).raw(hash, 0, HASH_BYTES);
    }

    /** Keyboards differ in how they spell an accented letter, so the text is normalized. */
    private static byte[] derive(String password, byte[] salt, int iterations) {
        char[] text = Normalizer.normalize(password, Normalizer.Form.NFC).toCharArray();
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(text, salt, iterations, HASH_BYTES * Byte.SIZE))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot hash passwords.", e);
        }
    }

    /** Apart, so that a program that sets no password does not pay for seeding it. */
    private static final class Salts {
        static final SecureRandom SOURCE = new SecureRandom();
    }
}
