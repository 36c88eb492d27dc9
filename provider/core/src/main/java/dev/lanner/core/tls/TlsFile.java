package dev.lanner.core.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.UnrecoverableKeyException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The contents of a PEM, PKCS#12 or password file. */
record TlsFile(Path path, byte[] bytes) {
    private static final int BYTES_MAX = 4 * 1024 * 1024;
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----");

    /** One block of a PEM file. */
    record Block(String label, byte[] der) {}

    static TlsFile read(Path path) {
        try (InputStream in = Files.newInputStream(path)) {
            var file = new TlsFile(path, in.readNBytes(BYTES_MAX + 1));
            if (file.bytes.length > BYTES_MAX) {
                throw file.unusable("it has more than " + BYTES_MAX + " bytes");
            }
            return file;
        } catch (NoSuchFileException e) {
            throw unusable(path, "there is no such file");
        } catch (AccessDeniedException e) {
            throw unusable(path, "this user may not read it");
        } catch (IOException e) {
            throw unusable(path, "it cannot be read (" + e.getMessage() + ")");
        }
    }

    /** The first line of the file, or the empty password if there is no file. */
    static char[] password(@Nullable Path file) {
        String text = file == null ? "" : new String(read(file).bytes, UTF_8);
        return text.lines().findFirst().orElse("").toCharArray();
    }

    boolean isPem() {
        return text().contains("-----BEGIN ");
    }

    List<Block> blocks() {
        String text = text();
        List<Block> blocks = new ArrayList<>();
        for (Matcher begin = BEGIN.matcher(text); begin.find(); ) {
            String label = begin.group(1);
            int end = text.indexOf("-----END " + label + "-----", begin.end());
            if (end < 0) {
                throw unusable("it ends in the middle of its " + label);
            }
            String body = text.substring(begin.end(), end);
            if (body.contains("Proc-Type:")) {
                throw unusable("its key is encrypted in OpenSSL's old way. Convert it with 'openssl pkcs8 -topk8'");
            }
            try {
                blocks.add(new Block(label, Base64.getDecoder().decode(body.replaceAll("\\s", ""))));
            } catch (IllegalArgumentException e) {
                throw unusable("its " + label + " is not Base64");
            }
        }
        return blocks;
    }

    List<X509Certificate> pemCertificates() {
        List<X509Certificate> found = new ArrayList<>();
        for (Block block : blocks()) {
            if (block.label.equals("CERTIFICATE")) {
                try {
                    found.add((X509Certificate) CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(block.der)));
                } catch (CertificateException e) {
                    throw unusable("its certificate number " + (found.size() + 1) + " is damaged");
                }
            }
        }
        if (found.isEmpty()) {
            throw unusable("it has no CERTIFICATE block");
        }
        return found;
    }

    KeyStore pkcs12(char[] password) throws GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        try {
            store.load(new ByteArrayInputStream(bytes), password);
            return store;
        } catch (IOException e) {
            throw e.getCause() instanceof UnrecoverableKeyException
                    ? wrongPassword(password)
                    : unusable(bytes.length == 0 ? "it is empty" : "it is neither PEM nor a whole PKCS#12 file");
        }
    }

    LannerException wrongPassword(char[] password) {
        if (!US_ASCII.newEncoder().canEncode(CharBuffer.wrap(password))) {
            return unusable("the password is wrong, or this Java cannot use one with characters outside ASCII");
        }
        return unusable(
                password.length == 0 ? "it needs a password. Name a file that holds it" : "the password is wrong");
    }

    LannerException unusable(String cause) {
        return unusable(path, cause);
    }

    static LannerException unusable(Path path, String cause) {
        return new LannerException(ErrorCode.TLS_FAILED, "Cannot use %s for TLS: %s.".formatted(path, cause));
    }

    private String text() {
        return new String(bytes, ISO_8859_1);
    }
}
