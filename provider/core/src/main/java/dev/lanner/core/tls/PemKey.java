package dev.lanner.core.tls;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** The private key of a PEM file. The JDK reads only PKCS#8, so a bare PKCS#1 or SEC1 key is wrapped as that. */
record PemKey(byte[] der, boolean bare) {
    private static final int OCTETS = 0x04;
    private static final int SEQUENCE = 0x30;
    private static final byte[] VERSION_0 = {0x02, 1, 0};

    static PemKey in(TlsFile file, char[] password) {
        List<TlsFile.Block> keys = file.blocks().stream()
                .filter(block -> block.label().endsWith("PRIVATE KEY"))
                .toList();
        if (keys.size() != 1) {
            throw file.unusable(
                    keys.isEmpty()
                            ? "it has no PRIVATE KEY block. Name the PEM file that holds the key"
                            : "it has " + keys.size() + " private keys, but must have one");
        }
        TlsFile.Block key = keys.get(0);
        return switch (key.label()) {
            case "PRIVATE KEY" -> new PemKey(key.der(), false);
            case "RSA PRIVATE KEY", "EC PRIVATE KEY" -> new PemKey(key.der(), true);
            case "ENCRYPTED PRIVATE KEY" -> new PemKey(decrypt(file, key.der(), password), false);
            default -> throw file.unusable("a " + key.label() + " is not a key for TLS");
        };
    }

    /** Reads it as a key of the same algorithm and curve as this one. Null if it is of another kind. */
    @Nullable
    PrivateKey like(PublicKey other) {
        byte[] pkcs8 = bare ? tagged(SEQUENCE, VERSION_0, algorithmOf(other), tagged(OCTETS, der)) : der;
        try {
            return KeyFactory.getInstance(other.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
        } catch (GeneralSecurityException e) {
            return null;
        }
    }

    private static byte[] decrypt(TlsFile file, byte[] der, char[] password) {
        EncryptedPrivateKeyInfo info;
        Cipher cipher;
        try {
            info = new EncryptedPrivateKeyInfo(der);
            AlgorithmParameters parameters = info.getAlgParameters();
            // Java 17 names the cipher of PBES2 only in the text of its parameters.
            String name = info.getAlgName().startsWith("PBEWith") ? info.getAlgName() : String.valueOf(parameters);
            cipher = Cipher.getInstance(name);
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    SecretKeyFactory.getInstance(name).generateSecret(new PBEKeySpec(password)),
                    parameters);
        } catch (IOException | GeneralSecurityException e) {
            throw file.unusable("Java cannot decrypt its key (" + e.getMessage()
                    + "). Convert it with 'openssl pkcs8 -topk8 -v2 aes256'");
        }
        try {
            return info.getKeySpec(cipher).getEncoded();
        } catch (GeneralSecurityException e) {
            throw file.wrongPassword(password);
        }
    }

    /** The first field of an encoded public key, which PKCS#8 has too. It is always shorter than 128 bytes. */
    private static byte[] algorithmOf(PublicKey key) {
        byte[] encoded = key.getEncoded();
        int start = 2 + (encoded[1] < 0 ? encoded[1] & 0x7F : 0);
        return Arrays.copyOfRange(encoded, start, start + 2 + (encoded[start + 1] & 0x7F));
    }

    private static byte[] tagged(int tag, byte[]... fields) {
        int length = Arrays.stream(fields).mapToInt(field -> field.length).sum();
        var out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xFF) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7F) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(fields).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
