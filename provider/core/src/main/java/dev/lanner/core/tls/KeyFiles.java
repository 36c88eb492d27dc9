package dev.lanner.core.tls;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where one side's certificate and private key are.
 *
 * @param certificate a PKCS#12 file, or PEM with the chain in any order
 * @param key PEM, unless the key is in the certificate's file
 * @param passwordFile its first line is the password of the PKCS#12 file or the encrypted key
 */
public record KeyFiles(
        Path certificate, @Nullable Path key, @Nullable Path passwordFile) {
    public List<Path> paths() {
        return Stream.of(certificate, key, passwordFile)
                .filter(Objects::nonNull)
                .toList();
    }
}
