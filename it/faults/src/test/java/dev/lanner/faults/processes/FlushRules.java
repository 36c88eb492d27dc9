package dev.lanner.faults.processes;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What a trace must show for confirmed work to survive a power cut. Each method lists the breaches. */
final class FlushRules {
    /** Callers put one of these into what they store, so that its bytes can be found. */
    static final Pattern MARK = Pattern.compile("mark-\\d{9}");

    /** Their record has the mark of the request. */
    private static final Set<String> MARKED = Set.of("Send", "CreateQueue", "SetQueue", "PREPARE");

    /** The store makes these again if they are missing. */
    private static final Set<String> DISPOSABLE =
            Set.of("lanner-lock", "lanner-owner", "lanner-ballast", "lanner-index.h2");

    private final List<SystemCall> calls;
    private final List<SystemCall> flushes;
    private final List<SystemCall> renames;
    private final List<SystemCall> batches;
    private final Map<String, SystemCall> created = new HashMap<>();
    private final Path data;

    FlushRules(List<SystemCall> all, Path data) {
        this.data = data;
        calls = all.stream().filter(call -> !call.file().startsWith("socket:")).toList();
        flushes = calls.stream().filter(call -> call.name().endsWith("sync")).toList();
        renames =
                calls.stream().filter(call -> call.name().startsWith("rename")).toList();
        for (SystemCall call : calls) {
            if (call.text().contains("O_CREAT") && Path.of(call.file()).startsWith(data)) {
                created.putIfAbsent(call.file(), call);
            }
        }
        batches = calls.stream().filter(this::isBatch).toList();
    }

    /**
     * A confirmation's bytes are the first batch after its request that has its mark. Where there is no mark, it is the
     * first batch at all, so such a call must be made while the server has no other work.
     */
    List<String> confirmedBeforeTheFlush(List<Confirmation> confirmations) {
        List<String> breaches = new ArrayList<>();
        for (Confirmation confirmation : confirmations) {
            String mark = MARKED.contains(confirmation.kind())
                    ? MARK.matcher(confirmation.frame())
                            .results()
                            .map(MatchResult::group)
                            .findFirst()
                            .orElseThrow()
                    : "";
            Optional<SystemCall> own = batches.stream()
                    .filter(batch -> batch.began() > confirmation.read().ended())
                    .filter(batch -> batch.bytes().contains(mark))
                    .findFirst();
            String what = confirmation.kind() + " was confirmed by the " + confirmation.reply();
            int deadline = confirmation.reply().began();
            if (own.isEmpty() || own.get().ended() > deadline) {
                breaches.add(what + " before its bytes were written");
                continue;
            }
            // Recovery stops at the first gap, so all that came before must be on disk too.
            Map<String, SystemCall> lastOfEachFile = new HashMap<>();
            batches.stream()
                    .takeWhile(batch -> batch.began() <= own.get().began())
                    .forEach(batch -> lastOfEachFile.put(batch.file(), batch));
            lastOfEachFile.forEach((file, batch) -> {
                if (!isFlushed(file, batch.ended(), deadline)) {
                    breaches.add(what + " before a flush of the " + batch);
                }
                if (!isFlushed(data.toString(), created.get(file).ended(), deadline)) {
                    breaches.add(what + " before the directory was flushed with " + file);
                }
            });
        }
        return breaches;
    }

    /** Another thread's flush of the directory would be luck, so each thread has to make its own. */
    List<String> namesThatMayBeLost() {
        List<String> breaches = new ArrayList<>();
        created.forEach((file, creation) -> {
            boolean disposable = DISPOSABLE.contains(Path.of(file).getFileName().toString())
                    || (file.endsWith(".journal") && !mayBeListed(file, Integer.MAX_VALUE));
            if (!disposable && !flushesItsFolder(creation, file)) {
                breaches.add("No flush of the directory follows the " + creation);
            }
        });
        for (SystemCall call : calls) {
            boolean renamed = call.name().startsWith("rename");
            if ((renamed || call.name().startsWith("mkdir"))
                    && Path.of(call.strings().get(0)).startsWith(data)) {
                String path = call.strings().get(0);
                if (!flushesItsFolder(call, path)) {
                    breaches.add("No flush of the directory follows the " + call);
                }
                if (renamed && !isFlushed(path, lastWrite(path, call.began()), call.began())) {
                    breaches.add("No flush of the file precedes the " + call);
                }
            }
        }
        return breaches;
    }

    long segmentsWritten() {
        return batches.stream().map(SystemCall::file).distinct().count();
    }

    /** Before the thread writes to the journal again. */
    private boolean flushesItsFolder(SystemCall change, String path) {
        String folder = Path.of(path).getParent().toString();
        return calls.stream()
                .filter(call -> call.began() > change.ended() && call.thread().equals(change.thread()))
                .takeWhile(call -> !isBatch(call))
                .anyMatch(call -> call.isFlushOf(folder));
    }

    private boolean isFlushed(String file, int after, int before) {
        return flushes.stream()
                .anyMatch(flush -> flush.isFlushOf(file) && flush.began() > after && flush.ended() < before);
    }

    private int lastWrite(String file, int before) {
        return calls.stream()
                .filter(call -> call.isWrite() && call.file().equals(file) && call.began() < before)
                .mapToInt(SystemCall::ended)
                .max()
                .orElse(0);
    }

    /** A segment is no part of the journal until a new manifest has been renamed into place. */
    private boolean mayBeListed(String segment, int line) {
        int creation = created.get(segment).ended();
        return renames.stream().anyMatch(rename -> rename.began() > creation && rename.ended() < line);
    }

    /**
     * Leaves out the zeros of a spare and the empty batches that seal, by the header's payload length, and the copies that
     * compaction makes.
     */
    private boolean isBatch(SystemCall call) {
        return call.isWrite()
                && call.file().endsWith(".journal")
                && !call.bytes().startsWith("\0\0\0\0", 16)
                && mayBeListed(call.file(), call.began());
    }
}
