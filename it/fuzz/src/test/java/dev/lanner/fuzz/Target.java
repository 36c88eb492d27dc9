package dev.lanner.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.bytes.Encoder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A parser, with valid inputs to start from and the rules that hold for any input. */
interface Target {
    List<byte[]> seeds() throws Exception;

    /** Throws if a rule is broken. True if the parser took the input, and false if it refused it as documented. */
    boolean check(byte[] input) throws Exception;

    /** What one check may allocate however short its input is, for buffers of a fixed size. */
    default long fixedBytesMax() {
        return 2 << 20;
    }

    static List<byte[]> texts(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
    }

    /** For a target whose first byte chooses what the rest is. */
    static byte[] chosen(int choice, byte[] rest) {
        return new Encoder(1 + rest.length).int8(choice).raw(rest).array();
    }

    static int choice(byte[] input, int choices) {
        return input.length == 0 ? 0 : Byte.toUnsignedInt(input[0]) % choices;
    }

    static byte[] rest(byte[] input) {
        return Arrays.copyOfRange(input, Math.min(1, input.length), input.length);
    }
}
