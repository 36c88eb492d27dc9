package dev.lanner.cluster.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Contents;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class BookmarkTest {
    @Test
    void bookmarkOfFormatOneIsRead() {
        var item = new Change.AddItem(
                41, HexFormat.ofDelimiter(" ").parseHex("14 03 00 00 00 00 00 00 01 02 ac 02 07 09"));

        assertThat(Bookmark.in(new Contents(new UUID(1, 1), List.of(item), Map.of())))
                .isEqualTo(new Bookmark(41, 3, 258, 300, 7, 9));
    }
}
