package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.require;

import dev.lanner.core.selector.Selector;
import java.util.List;

/** The input steers the writing of a well-typed selector, whose value {@link SelectorWriter} works out as it goes. */
final class SelectorMeaning implements Target {
    @Override
    public List<byte[]> seeds() {
        return List.of(new byte[] {0}, new byte[] {1, 4, 0, 1, 2, 5, 3, 1, 2, 3, 4, 5, 6, 7, 8});
    }

    @Override
    public boolean check(byte[] input) {
        SelectorWriter.Written written = new SelectorWriter(input).condition(0);
        String text = written.text();
        require(SelectorSyntax.matches(Selector.parse(text)) == Boolean.TRUE.equals(written.value()), text);
        require(
                SelectorSyntax.matches(Selector.parse("NOT (" + text + ")")) == Boolean.FALSE.equals(written.value()),
                text);
        return true;
    }
}
