package dev.lanner.manager.offline;

import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.stopped.Census;
import dev.lanner.manager.store.stopped.Recount;
import dev.lanner.manager.store.stopped.Survey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * What a check of a whole stopped folder has found.
 *
 * @param indexCompared whether there was an index that could be held against a recount
 * @param queues empty if records are lost, because the rest would give wrong counts
 */
public record Verification(
        Path folder,
        int files,
        long batches,
        long changes,
        boolean indexCompared,
        List<QueueCount> queues,
        List<Finding> findings) {
    /** Needs room in the system's temporary folder for about as much as the store's index takes. */
    public static Verification of(Path folder, Steps steps) {
        return Source.read(folder, source -> {
            Path scratch = Files.createTempDirectory("lanner-verify-");
            // For a run that is interrupted. The last one that is named goes first.
            scratch.toFile().deleteOnExit();
            scratch.resolve(IndexFile.NAME).toFile().deleteOnExit();
            try (Census census = Census.empty(source.survey, new FileDisk(scratch))) {
                return check(source, census, steps);
            } finally {
                Files.deleteIfExists(scratch.resolve(IndexFile.NAME));
                Files.delete(scratch);
            }
        });
    }

    public boolean isSound() {
        return findings.stream().noneMatch(finding -> finding.kind().isDamage());
    }

    private static Verification check(Source source, Census census, Steps steps) throws IOException {
        Survey survey = source.survey;
        var recount = new Recount(survey, census, (done, total) -> steps.show("Comparing the index", done, total));
        census.take(recount, (done, total) -> steps.show("Reading the journal", done, total));
        String wrong = recount.finish();
        List<Finding> findings = source.findings(census.gaps());
        if (survey.indexFault() != null) {
            findings.add(Finding.about(
                    Finding.Kind.UNUSABLE_INDEX,
                    IndexFile.NAME,
                    "%s cannot be used (%s). The next start rebuilds it from the journal."
                            .formatted(IndexFile.NAME, survey.indexFault())));
        } else if (wrong != null) {
            findings.add(Finding.about(
                    Finding.Kind.WRONG_INDEX, IndexFile.NAME, "%s is damaged (%s).".formatted(IndexFile.NAME, wrong)));
        }
        boolean whole = survey.manifestFault() == null && census.gaps().stream().noneMatch(Gap::losesRecords);
        List<QueueCount> queues = whole ? count(census, steps) : List.of();
        for (QueueCount queue : queues) {
            if (queue.lost() > 0) {
                findings.add(Finding.about(
                        Finding.Kind.MISSING_BODIES,
                        "",
                        "In '%s', messages lack their bodies: %d.".formatted(queue.queue(), queue.lost())));
            }
        }
        return new Verification(
                source.folder,
                survey.segments().size(),
                recount.batches(),
                recount.changes(),
                recount.hasCompared(),
                queues,
                findings);
    }

    private static List<QueueCount> count(Census census, Steps steps) throws IOException {
        var tally = new Tally(Items.queuesIn(census.items()));
        census.forEachEntry(
                entry -> tally.count(entry, Arrays.stream(entry.bodies()).allMatch(census::knowsBody)),
                (done, total) -> steps.show("Counting", done, total));
        return tally.counts();
    }
}
