package dev.lanner.web.api;

import dev.lanner.web.call.Call;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Answers with the first bytes of a body. It is always a file of no type, so that a browser runs nothing that a sender wrote. */
record Download(Call call, long lookupId, int bytesMax) {
    void of(long allBytes, Call.Writer body) {
        long length = Math.min(bytesMax, allBytes);
        call.setHeader("Content-Disposition", "attachment; filename=\"%d.bin\"".formatted(lookupId));
        call.setHeader("Content-Security-Policy", "default-src 'none'; sandbox");
        call.setHeader("Content-Length", Long.toString(length));
        call.setHeader("Lanner-Body-Bytes", Long.toString(allBytes));
        call.answer("application/octet-stream", out -> body.writeTo(new Prefix(out, length)));
    }

    /** Writes it once more, to measure it without keeping it. */
    void ofUnknownLength(Call.Writer body) {
        var measure = new Prefix(OutputStream.nullOutputStream(), 0);
        try {
            body.writeTo(measure);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        of(measure.offered, body);
    }

    /** Passes on the first bytes, and counts them all. */
    private static final class Prefix extends OutputStream {
        private final OutputStream out;
        private final long length;
        private long offered;

        Prefix(OutputStream out, long length) {
            this.out = out;
            this.length = length;
        }

        @Override
        public void write(int next) throws IOException {
            write(new byte[] {(byte) next}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            if (offered < length) {
                out.write(bytes, from, (int) Math.min(count, length - offered));
            }
            offered += count;
        }
    }
}
