package dev.lanner.faults.simulation;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A slip that a developer could make, as an edit to one source file. White space in the text to find is loose. */
enum PlantedFault {
    FLUSH_IS_SKIPPED(
            "manager/store/journal/JournalWriter",
            "try { file.sync(); } catch",
            "try { if (file == null) file.sync(); } catch"),
    FULL_SEGMENT_IS_NOT_FLUSHED("manager/store/journal/JournalWriter", "file.sync(); file.close();", "file.close();"),
    MANIFEST_IS_RENAMED_UNFLUSHED("manager/store/journal/Manifest", "file.sync();", ""),
    DIRECTORY_IS_NOT_FLUSHED("manager/store/journal/Manifest", "disk.syncDirectory();", ""),
    COMPACTED_COPY_IS_NOT_FLUSHED("manager/store/journal/CompactedWriter", "file.sync();", ""),
    RECOVERY_TRUSTS_THE_PAGE_CACHE(
            "manager/store/journal/Recovery", "file.write(offset, buffer, 0, length); } file.sync();", "}"),
    BODY_CHECKSUM_IS_IGNORED(
            "manager/store/live/BodyReader", " || Checksum.of(bytes, 0, bytes.length) != body.checksum()", ""),
    REPLY_LEAVES_BEFORE_THE_WRITE("manager/engine/Session", "number, value), log.position());", "number, value), 0);"),
    PREPARE_IS_ANSWERED_EARLY(
            "manager/engine/Session",
            "if (step.step().concludes()) {",
            "if (step.step().name().startsWith(\"COMMIT\")) {"),
    SESSION_NUMBER_IS_NOT_STORED("manager/engine/SessionLog", "value = answer; item.save();", "value = answer;"),
    SEQUENCE_IS_STORED_APART_FROM_ITS_MESSAGE(
            "manager/engine/peer/Inflow",
            "intake.place(posting); store(key);",
            "intake.place(posting); recorder.close(); store(key);"),
    PEER_IS_ANSWERED_BEFORE_THE_FLUSH(
            "manager/engine/peer/PeerLink",
            "new Response.Peer(frame), world.recorder().position());",
            "new Response.Peer(frame), 0);"),
    COMMIT_TAKES_TWO_RECORDS(
            "manager/engine/transaction/Transaction",
            "handOverSends(queues.outcomes()::sent);",
            "handOverSends(queues.outcomes()::sent); world.recorder().close();"),
    DEAD_LETTER_FOLLOWS_ITS_REMOVAL(
            "manager/engine/queue/Outcomes",
            "message.expiresAt = keepUntil;",
            "message.expiresAt = keepUntil; world.recorder().close();"),
    RECEIPT_FOLLOWS_ITS_EVENT(
            "manager/engine/queue/Outcomes",
            "if (adminQueue != null) {",
            "if (adminQueue != null) { world.recorder().close();"),
    DELIVERY_LEAVES_BEFORE_THE_FLUSH(
            "manager/engine/delivery/Consumer", "alone, queued), position);", "alone, queued), 0);"),
    DELIVERY_MARK_IS_NOT_STORED(
            "manager/engine/queue/DeliveryMarks",
            "if (next > mark.newest) { item.save();",
            "if (next > mark.newest) {"),
    IDS_ARE_NOT_RESERVED("manager/engine/base/Counters", "out.number(messageIdsReserved)", "out.number(nextMessageId)"),
    PURGE_LEAVES_THE_COUNTS(
            "manager/engine/queue/Queue",
            "totals = new Totals(queues.quotas()); damage = new Damage(name); oldest",
            "damage = new Damage(name); oldest"),
    RESUME_WAKES_NOBODY(
            "manager/engine/queue/Queue",
            "this.paused = paused; item.save(); changed();",
            "this.paused = paused; item.save();"),
    SHORT_CUT_CHECKS_NO_RIGHT(
            "manager/engine/security/Lookup",
            "known != null && suffice(permit.rightsOn(known), right, known.name())",
            "known != null"),
    CLIENT_RESENDS_BLINDLY(
            "client/protocol/Commands",
            "call.number <= outcome.applied() &&",
            "call.kind == Call.Kind.COMMIT && call.number <= outcome.applied() &&"),
    CLIENT_COMMITS_AFTER_A_LOST_LINK("client/protocol/Transaction", "doomed = hasWork();", ""),
    CLIENT_FORGETS_ITS_REPLAY("client/protocol/ConnectionState", "acknowledged.addAll(session.replayLog.refs());", "");

    private final String type;
    private final String sound;
    private final String faulty;

    PlantedFault(String type, String sound, String faulty) {
        this.type = type;
        this.sound = sound;
        this.faulty = faulty;
    }

    Path source() {
        return Path.of("../../provider", type.split("/", 2)[0], "src/main/java/dev/lanner", type + ".java");
    }

    String plantIn(String text) {
        String pattern =
                Arrays.stream(sound.strip().split(" ")).map(Pattern::quote).collect(Collectors.joining("\\s*"));
        return text.replaceFirst(pattern, faulty);
    }
}
