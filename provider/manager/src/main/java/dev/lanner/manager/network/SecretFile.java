package dev.lanner.manager.network;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.disk.OwnerOnly;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a file of the data folder that only its owner can read. A crash leaves all of it or none. */
final class SecretFile {
    private SecretFile() {}

    static void write(Path folder, String name, String text) throws IOException {
        Path draft = folder.resolve(name + ".new");
        Files.deleteIfExists(draft);
        OwnerOnly.create(draft);
        try (var out = new FileOutputStream(draft.toFile())) {
            out.write(text.getBytes(US_ASCII));
            out.getFD().sync();
        }
        var disk = new FileDisk(folder);
        disk.rename(name + ".new", name);
        disk.syncDirectory();
    }
}
