package dev.lanner.cluster.raft;

import dev.lanner.manager.store.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.RaftConfigKeys;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.RaftServerConfigKeys.LeaderElection;
import org.apache.ratis.server.RaftServerConfigKeys.Log;
import org.apache.ratis.server.RaftServerConfigKeys.RetryCache;
import org.apache.ratis.server.RaftServerConfigKeys.Rpc;
import org.apache.ratis.util.SizeInBytes;
import org.apache.ratis.util.TimeDuration;

/** Where Lanner departs from Ratis's defaults, and why. */
final class RatisSettings {
    /** Held, because the JDK forgets the level of a logger that nobody holds. Members log what happens in their own words. */
    private static final java.util.logging.Logger RATIS = java.util.logging.Logger.getLogger("org.apache.ratis");

    /** It says when it has cut a damaged end off the log. */
    private static final java.util.logging.Logger SEGMENTS =
            java.util.logging.Logger.getLogger("org.apache.ratis.server.raftlog.segmented.LogSegment");

    /** It says why it stops Ratis, as when the heap has run out. */
    private static final java.util.logging.Logger UPDATER =
            java.util.logging.Logger.getLogger("org.apache.ratis.server.impl.StateMachineUpdater");

    private static final long ENTRY_BYTES_MAX = Storage.RECORD_BYTES_MAX + 4096;

    private RatisSettings() {}

    static RaftProperties in(Path folder) {
        if (RATIS.getLevel() == null) {
            RATIS.setLevel(java.util.logging.Level.OFF);
            SEGMENTS.setLevel(java.util.logging.Level.WARNING);
            UPDATER.setLevel(java.util.logging.Level.SEVERE);
        }
        var settings = new RaftProperties();
        RaftServerConfigKeys.setStorageDir(settings, List.of(folder.toFile()));
        settings.set(RaftConfigKeys.Rpc.TYPE_KEY, RatisTransport.Type.class.getName());

        // A follower notices a silence up to one timeout late, and service has to resume within 3 s.
        Rpc.setTimeoutMin(settings, millis(500));
        Rpc.setTimeoutMax(settings, millis(900));
        LeaderElection.setLeaderStepDownWaitTime(settings, millis(1_000));
        LeaderElection.setMemberMajorityAdd(settings, true); // The founder takes in all the others at once.
        RaftServerConfigKeys.setStagingTimeout(settings, millis(10_000));

        // No entry is ever submitted twice, and the store's bookmark says what is committed.
        RetryCache.setExpiryTime(settings, millis(1_000));
        Log.setLogMetadataEnabled(settings, false);

        // A member takes one append at a time, so composing them would only cost a thread's hand-off.
        Log.setAppendEntriesComposeEnabled(settings, false);
        Log.Appender.setBufferByteLimit(settings, SizeInBytes.valueOf(ENTRY_BYTES_MAX));
        Log.setWriteBufferSize(settings, SizeInBytes.valueOf(ENTRY_BYTES_MAX + 8));
        Log.setSegmentSizeMax(settings, SizeInBytes.valueOf("8MB"));
        Log.setPreallocatedSize(settings, SizeInBytes.valueOf("1MB"));
        Log.setSegmentCacheNumMax(settings, 1);
        Log.setSegmentCacheSizeMax(settings, SizeInBytes.valueOf("16MB"));
        Log.setPurgeGap(settings, 1);

        // Otherwise a write that a crash has torn would keep the member from starting.
        Log.setCorruptionPolicy(settings, Log.CorruptionPolicy.WARN_AND_RETURN);
        return settings;
    }

    private static TimeDuration millis(long millis) {
        return TimeDuration.valueOf(millis, TimeUnit.MILLISECONDS);
    }
}
