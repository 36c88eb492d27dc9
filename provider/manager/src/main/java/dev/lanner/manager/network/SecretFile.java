package dev.lanner.manager.network;

import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.IOException;
import java.nio.file.Path;

/** Writes a file of the data folder that only its owner can read. A crash leaves all of it or none. */
public final class SecretFile {
    private SecretFile() {}

    public static void write(Path folder, String name, byte[] bytes) throws IOException {
        var disk = new FileDisk(folder);
        String draft = name + ".new";
        try (DiskFile file = disk.create(draft)) {
            file.write(0, bytes, 0, bytes.length);
            file.sync();
        }
        disk.rename(draft, name);
        disk.syncDirectory();
    }
}
