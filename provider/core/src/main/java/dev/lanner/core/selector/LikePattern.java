package dev.lanner.core.selector;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The pattern of a LIKE. It reads the text once, and keeps a bit for each place in the pattern that the text so far can
 * reach. So a character costs one step for each 64 places.
 */
final class LikePattern {
    static final int NO_ESCAPE = -1;

    private static final int ANY_ONE = -2;

    private final Block[] blocks;
    private final long end;

    /** 64 places: those that take each of the sorted characters, those that take any, and those that have a %. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares blocks.
    private record Block(int[] characters, long[] takers, long takeAny, long runs) {
        static Block of(int[] places, long runs) {
            int[] characters = Arrays.stream(places).distinct().sorted().toArray();
            long[] takers = new long[characters.length];
            for (int place = 0; place < places.length; place++) {
                takers[Arrays.binarySearch(characters, places[place])] |= 1L << place;
            }
            return new Block(
                    characters, takers, characters.length > 0 && characters[0] == ANY_ONE ? takers[0] : 0, runs);
        }

        long take(int character) {
            int found = Arrays.binarySearch(characters, character);
            return found < 0 ? takeAny : takeAny | takers[found];
        }
    }

    private LikePattern(int[] places, int length, BitSet runs) {
        blocks = new Block[length / Long.SIZE + 1];
        long[] runBits = Arrays.copyOf(runs.toLongArray(), blocks.length);
        Arrays.setAll(
                blocks,
                i -> Block.of(
                        Arrays.copyOfRange(places, i * Long.SIZE, Math.min(length, (i + 1) * Long.SIZE)), runBits[i]));
        end = 1L << (length % Long.SIZE);
    }

    /** Returns null if the pattern ends in an escape character with nothing to escape. */
    static @Nullable LikePattern compile(String text, int escape) {
        int[] places = new int[text.length()];
        var runs = new BitSet();
        int length = 0;
        boolean escaped = false;
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            if (escaped) {
                places[length++] = character;
                escaped = false;
            } else if (character == escape) {
                escaped = true;
            } else if (character == '%') {
                runs.set(length);
            } else {
                places[length++] = character == '_' ? ANY_ONE : character;
            }
        }
        return escaped ? null : new LikePattern(places, length, runs);
    }

    boolean matches(String text) {
        int last = blocks.length - 1;
        long[] reached = new long[blocks.length];
        reached[0] = 1;
        boolean alive = true;
        for (int at = 0; at < text.length() && alive && (reached[last] & end & blocks[last].runs) == 0; ) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            long carry = 0;
            alive = false;
            for (int i = 0; i <= last; i++) {
                long taken = reached[i] == 0 ? 0 : reached[i] & blocks[i].take(character);
                reached[i] = (reached[i] & blocks[i].runs) | (taken << 1) | carry;
                carry = taken >>> (Long.SIZE - 1);
                alive |= reached[i] != 0;
            }
        }
        return (reached[last] & end) != 0;
    }
}
