package dev.lanner.core.tls;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;

/** Something made from files, which is made again when they change. A renewal that cannot be used changes nothing. */
public final class Renewing<T> {
    private static final System.Logger LOG = System.getLogger(Renewing.class.getName());

    private final List<Path> files;
    private final Maker<T> maker;
    private volatile T current;
    private List<ByteBuffer> madeFrom;
    private String complaint = "";

    /** Reads the files. */
    public interface Maker<T> {
        T make() throws GeneralSecurityException, IOException;
    }

    /** Throws if the files cannot be used. */
    public Renewing(List<Path> files, Maker<T> maker) {
        this.files = files;
        this.maker = maker;
        madeFrom = contents(files);
        current = make(maker);
    }

    public T current() {
        return current;
    }

    /** Compares contents, because a copied file or a swapped link may keep its time and size. */
    public synchronized void renew() {
        try {
            List<ByteBuffer> now = contents(files);
            if (!now.equals(madeFrom)) {
                current = make(maker);
                madeFrom = now;
                LOG.log(Level.INFO, "TLS now uses the renewed {0}.", files);
            }
            complaint = "";
        } catch (LannerException e) {
            if (!e.getMessage().equals(complaint)) {
                complaint = e.getMessage();
                LOG.log(Level.WARNING, "{0} The earlier certificates stay in use.", complaint);
            }
        }
    }

    private static List<ByteBuffer> contents(List<Path> files) {
        return files.stream()
                .map(file -> ByteBuffer.wrap(TlsFile.read(file).bytes()))
                .toList();
    }

    private static <T> T make(Maker<T> maker) {
        try {
            return maker.make();
        } catch (GeneralSecurityException | IOException e) {
            throw new LannerException(ErrorCode.TLS_FAILED, "Cannot set up TLS: " + e + ".", e);
        }
    }
}
