package dev.lanner.manager.store.h2;

import dev.lanner.manager.store.disk.DiskFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipOutputStream;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.RandomAccessStore;
import org.h2.mvstore.SFChunk;
import org.jspecify.annotations.Nullable;

/**
 * H2's file on a {@link DiskFile}, with one atomic commit point.
 *
 * <p>Left alone, H2 looks for its newest chunk by guessing, trusts a chunk whose first and last blocks are there, and
 * keeps that safe only by not reusing space for 45 seconds. Here a commit counts once {@link #publish} has pointed the
 * header to it, and until then nothing that the old header leads to is overwritten.
 */
final class ChunkFile extends RandomAccessStore {
    private static final int BLOCK_BYTES = 4096;

    private final DiskFile file;
    private final List<SFChunk> freedSincePublishing = new ArrayList<>();
    private boolean publishing;
    private boolean evacuating;
    private @Nullable MVStoreException failure;

    ChunkFile(DiskFile file, int cacheMiB) throws IOException {
        super(new HashMap<>(Map.of("cacheSize", cacheMiB, "cacheConcurrency", 1)));
        this.file = file;
        init(IndexFile.NAME, false);
        byte[] first = new byte[1];
        file.read(0, first, 0, 1);
        if (first[0] == 0) {
            file.truncate(0); // Nothing was ever published.
        }
        setSize(file.size());
    }

    MVStore openStore() {
        try {
            return new MVStore.Builder()
                    .autoCommitDisabled()
                    .autoCommitBufferSize(0)
                    .adoptFileStore(this)
                    .open();
        } finally {
            rethrowFailedCall(); // H2 takes a failed read for a missing chunk, and goes on to an older one.
        }
    }

    private void rethrowFailedCall() {
        if (failure != null) {
            throw failure;
        }
    }

    /** Makes H2's last commit durable. The header is marked as clean, so H2 opens exactly that commit. */
    void publish() {
        if (!hasPersistentData()) {
            return;
        }
        saveChunkLock.lock();
        try {
            sync(); // Or a power cut could keep the new header and tear its chunk, which costs a rebuild.
            publishing = true;
            writeCleanShutdownMark();
            sync();
            super.freeChunkSpace(freedSincePublishing);
            freedSincePublishing.clear();
            super.shrinkStoreIfPossible(0);
        } finally {
            publishing = false;
            saveChunkLock.unlock();
        }
    }

    /** Marks some live pages as changed if the chunks are less full than this, so that the next commit takes them. */
    void rewrite(int fillPercent, int bytesMax) {
        try {
            compact(fillPercent, bytesMax);
        } catch (IndexOutOfBoundsException | AssertionError e) {
            // H2's records of its chunks have no checksum.
            throw DataUtils.newMVStoreException(DataUtils.ERROR_FILE_CORRUPT, "{0}", e);
        } catch (RuntimeException e) {
            if (!(e.getCause() instanceof InterruptedException)) {
                throw e;
            }
            // An application's thread opens the store, and H2 will not take its lock for an interrupted one. This can
            // wait.
            Thread.currentThread().interrupt();
        }
    }

    /** Marks the live pages at the file's end as changed, so that the next commit writes them to the first gap. */
    void evacuateEnd() {
        evacuating = true;
        try {
            rewrite(101, Integer.MAX_VALUE);
        } finally {
            evacuating = false;
        }
    }

    @Override
    public @Nullable Collection<SFChunk> getRewriteCandidates() {
        if (!evacuating) {
            return super.getRewriteCandidates();
        }
        List<SFChunk> chunks = new ArrayList<>(getChunks().values());
        chunks.sort(Comparator.comparingLong(chunk -> -chunk.block));
        int count = 0;
        for (long bytes = 0; count < chunks.size() && bytes < IndexFile.REWRITE_BYTES / 2; count++) {
            bytes += chunks.get(count).maxLenLive;
        }
        return chunks.subList(0, count);
    }

    /** H2 writes times in hex, counted from this one. From 1970 they keep their width, so the clock shifts no byte. */
    @Override
    protected void initializeStoreHeader(long createdMillis) {
        super.initializeStoreHeader(0);
    }

    @Override
    protected void freeChunkSpace(Iterable<SFChunk> chunks) {
        chunks.forEach(freedSincePublishing::add);
    }

    /** Left to {@link #publish}, which knows what is free. */
    @Override
    protected void shrinkStoreIfPossible(int percentMin) {}

    @Override
    public ByteBuffer readFully(@Nullable SFChunk chunk, long position, int length) {
        byte[] bytes = new byte[length];
        try {
            if (file.read(position, bytes, 0, length) < length) {
                throw new EOFException("The index ends before offset " + (position + length));
            }
        } catch (IOException e) {
            throw failure(e);
        }
        if (position == 0) {
            // A torn header has two copies that differ, which would set H2 guessing. Each lies within one sector.
            System.arraycopy(bytes, 0, bytes, BLOCK_BYTES, BLOCK_BYTES);
        }
        return ByteBuffer.wrap(bytes);
    }

    @Override
    protected void writeFully(@Nullable SFChunk chunk, long position, ByteBuffer source) {
        if (position == 0 && !publishing) {
            return;
        }
        try {
            file.write(position, source.array(), source.arrayOffset() + source.position(), source.remaining());
        } catch (IOException e) {
            throw failure(e);
        }
        setSize(Math.max(size(), position + source.remaining()));
    }

    @Override
    public void sync() {
        try {
            file.sync();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    protected void truncate(long size) {
        try {
            file.truncate(size);
        } catch (IOException e) {
            throw failure(e);
        }
        setSize(size);
    }

    private MVStoreException failure(IOException cause) {
        var exception = DataUtils.newMVStoreException(DataUtils.ERROR_WRITING_FAILED, "{0}", cause);
        failure = exception;
        return exception;
    }

    @Override
    public void open(String name, boolean readOnly, char[] encryptionKey) {
        throw new UnsupportedOperationException("The file is open already");
    }

    @Override
    public ChunkFile open(String name, boolean readOnly) {
        throw new UnsupportedOperationException("There is only one file");
    }

    @Override
    public void backup(ZipOutputStream out) {
        throw new UnsupportedOperationException("The index is rebuilt, not backed up");
    }
}
