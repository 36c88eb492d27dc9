package dev.lanner.client.link;

import dev.lanner.core.tls.KeyFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code lanners://} URL says about TLS. With neither pins nor a file, the JVM's authorities are trusted.
 *
 * @param pins hashes, of which the queue manager's key must have one
 * @param certificate the client's own, which logs it in
 */
public record TlsOptions(
        List<String> pins,
        @Nullable Path trust,
        @Nullable Path trustPasswordFile,
        @Nullable KeyFiles certificate) {}
