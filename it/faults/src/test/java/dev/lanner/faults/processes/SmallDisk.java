package dev.lanner.faults.processes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real file system of a given size, mounted on a folder until it is closed. It needs root. */
final class SmallDisk implements AutoCloseable {
    enum Kind {
        TMPFS,
        EXT4
    }

    private final Path folder;
    private final Path filler;

    SmallDisk(Kind kind, Path folder, int mebibytes) throws IOException, InterruptedException {
        this.folder = Files.createDirectories(folder);
        filler = folder.resolve("another-program");
        if (kind == Kind.TMPFS) {
            Shell.run("mount", "-t", "tmpfs", "-o", "size=" + mebibytes + "m", "tmpfs", folder.toString());
            return;
        }
        String image = folder.resolveSibling("ext4.image").toString();
        try (var file = new RandomAccessFile(image, "rw")) {
            file.setLength((long) mebibytes << 20);
        }
        Shell.run("mkfs.ext4", "-q", "-b", "4096", "-m", "0", image);
        Shell.run("mount", "-o", "loop", image, folder.toString());
    }

    /** Does as another program might, and writes until not one more block fits. */
    void takeTheRest() throws IOException {
        try (var out = new FileOutputStream(filler.toFile(), true)) {
            for (int bytes : new int[] {1 << 20, 4096}) {
                byte[] block = new byte[bytes];
                try {
                    while (true) {
                        out.write(block);
                    }
                } catch (IOException e) {
                    assertThat(e).hasMessageContaining("No space left");
                }
                out.getFD().sync(); // Ext4 then gives back what it had set aside.
            }
        }
    }

    void giveItBack() throws IOException {
        Files.delete(filler);
    }

    @Override
    public void close() throws IOException, InterruptedException {
        Shell.run("umount", folder.toString());
    }
}
