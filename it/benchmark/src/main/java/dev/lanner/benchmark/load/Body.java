package dev.lanner.benchmark.load;

import java.nio.ByteBuffer;
import java.util.Random;

/** A reused message body: its number, then random bytes. */
public final class Body {
    private final byte[] bytes;
    private final ByteBuffer view;

    public Body(int length) {
        bytes = new byte[length];
        view = ByteBuffer.wrap(bytes);
        new Random(length).nextBytes(bytes);
    }

    public byte[] numbered(int number) {
        view.putInt(0, number);
        return bytes;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int number() {
        return view.getInt(0);
    }
}
