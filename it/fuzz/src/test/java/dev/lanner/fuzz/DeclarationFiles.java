package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.unlessRefused;

import dev.lanner.operations.Section;
import dev.lanner.operations.declare.Declarations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** A TOML file of queues, topics and rights. */
final class DeclarationFiles implements Target {
    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                "[[queue]]\nname = 'orders'\nkind = \"transactional\"\nquota = '2GB'\njournal = true\nmax-attempts = 3\n",
                "[[queue]]\nname = 'orders;journal'\nkeep-for = '7d'\n",
                "topic = [{name = 'prices', queues = ['audit']}]\n[[group]]\nname = 'shops'\nmembers = ['ann']\n",
                "[[grant]]\nwho = 'shops'\non = ['orders', 'replies.*']\nallow = ['send', 'peek']\n",
                "[server]\na.b = [[1.5, 0x1f], 1979-05-27T07:32:00+01:00, \"\\u00e5\"]\n");
    }

    @Override
    public boolean check(byte[] input) {
        return unlessRefused(() -> read(input), JsonMessages.REFUSALS) != null;
    }

    private static Declarations read(byte[] file) {
        try {
            return Declarations.read(Section.read(new ByteArrayInputStream(file), "lanner.toml", Path.of("")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
