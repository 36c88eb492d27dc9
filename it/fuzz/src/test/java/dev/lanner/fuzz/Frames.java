package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.require;
import static dev.lanner.fuzz.Oracles.same;
import static dev.lanner.fuzz.Oracles.unlessRefused;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Request;
import java.util.List;
import java.util.function.Function;

/** The frames of one direction, with the operations and peers' frames inside them. */
record Frames(Class<? extends Frame> type, Function<Decoder, Frame> reader) implements Target {
    static final ErrorCode[] REFUSALS = {
        ErrorCode.MALFORMED, ErrorCode.INVALID_ARGUMENT, ErrorCode.INVALID_PROPERTY, ErrorCode.LOGIN_REFUSED
    };

    @Override
    public List<byte[]> seeds() {
        return Valid.everyKindOf(type).stream().map(Frames::bytesOf).toList();
    }

    @Override
    public boolean check(byte[] input) {
        Frame frame = unlessRefused(() -> reader.apply(new Decoder(input)), REFUSALS);
        if (frame != null) {
            byte[] written = bytesOf(frame);
            var in = new Decoder(written);
            same(bytesOf(reader.apply(in)), written);
            same(in.remaining(), 0);
            require(
                    written.length <= input.length || frame instanceof Request.Hello,
                    "A frame that is passed on has grown");
        }
        return frame != null;
    }

    static byte[] bytesOf(Frame frame) {
        var out = new Encoder(64);
        frame.write(out);
        return out.toBytes();
    }
}
