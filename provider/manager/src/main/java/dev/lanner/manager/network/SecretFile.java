package dev.lanner.manager.network;

import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.disk.OwnerOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a file of the data folder that only its owner can read. A crash leaves all of it or none. */
public final class SecretFile {
    private SecretFile() {}

    public static void write(Path folder, String name, byte[] bytes) throws IOException {
        Path draft = folder.resolve(name + ".new");
        Files.deleteIfExists(draft);
        OwnerOnly.create(draft);
        var disk = new FileDisk(folder);
        try (DiskFile file = disk.open(name + ".new")) {
            file.write(0, bytes, 0, bytes.length);
            file.sync(); // On macOS a stream's sync would stop at the drive's cache, and the rename could overtake it.
        }
        disk.rename(name + ".new", name);
        disk.syncDirectory();
    }
}
