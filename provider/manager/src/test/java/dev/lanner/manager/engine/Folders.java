package dev.lanner.manager.engine;

import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.journal.Segment;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Carries a store between a rig's simulated disk and the real folders that the offline tools work on. */
final class Folders {
    private Folders() {}

    static Path save(Rig rig, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (String name : rig.disk.names()) {
            Files.write(folder.resolve(name), rig.disk.bytesOf(name));
        }
        return folder;
    }

    /** A rig that runs on a copy of the folder. */
    static Rig open(Path folder) throws IOException {
        var rig = new Rig(99, 4 * 1024 * 1024);
        rig.stop();
        for (String name : rig.disk.names()) {
            rig.disk.delete(name);
        }
        for (String name : new FileDisk(folder).list()) {
            byte[] bytes = Files.readAllBytes(folder.resolve(name));
            try (DiskFile file = rig.disk.create(name)) {
                file.write(0, bytes, 0, bytes.length);
                file.sync();
            }
        }
        rig.disk.syncDirectory();
        rig.start();
        return rig;
    }

    static List<Path> journalOf(Path folder) throws IOException {
        return new FileDisk(folder)
                .list().stream()
                        .filter(Segment::isFileName)
                        .sorted()
                        .map(folder::resolve)
                        .toList();
    }

    static void flip(Path file, long offset) throws IOException {
        try (var bytes = new RandomAccessFile(file.toFile(), "rw")) {
            bytes.seek(offset);
            int old = bytes.read();
            bytes.seek(offset);
            bytes.write(old ^ 0x10);
        }
    }

    /** Damages every place in the journal that has this text. */
    static void spoil(Path folder, String text) throws IOException {
        int places = 0;
        for (Path file : journalOf(folder)) {
            String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
            for (int at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text, at + 1)) {
                flip(file, at);
                places++;
            }
        }
        if (places == 0) {
            throw new AssertionError(text + " is not in the journal");
        }
    }
}
