package dev.lanner.manager.store.journal;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Writes the file that will replace a run of segments. */
public final class CompactedWriter implements Closeable {
    private final long fileNumber;
    private final long salt;
    private final DiskFile file;
    private final int batchBytes;
    private final Encoder batch;
    private int offset;

    public CompactedWriter(Disk disk, long fileNumber, int batchBytes) throws IOException {
        salt = disk.random().nextLong();
        this.fileNumber = fileNumber;
        this.batchBytes = batchBytes;
        batch = BatchHeader.begin(new Encoder(batchBytes));
        file = disk.create(Segment.fileName(fileNumber));
    }

    public long fileNumber() {
        return fileNumber;
    }

    /** Adds bytes that must stay within one batch. */
    public void add(byte[] source, int start, int length) throws IOException {
        if (batch.size() > BatchHeader.BYTES && batch.size() + length > batchBytes) {
            writeBatch(false);
        }
        batch.raw(source, start, length);
    }

    /** Syncs and closes the file, and describes it for the manifest. */
    public Segment finish(List<Segment> run, Location compactedAt) throws IOException {
        return finish(run.get(0).firstNumber(), run.get(run.size() - 1).number(), compactedAt);
    }

    Segment finish(long firstNumber, long number, Location compactedAt) throws IOException {
        writeBatch(true);
        file.sync();
        file.close();
        return new Segment(number, firstNumber, fileNumber, salt, offset, compactedAt);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void writeBatch(boolean last) throws IOException {
        BatchHeader.finish(batch, salt, offset, 0, 0, last);
        file.write(offset, batch.array(), 0, batch.size());
        offset += batch.size();
        BatchHeader.begin(batch);
    }
}
