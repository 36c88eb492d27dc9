package dev.lanner.manager.offline;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.ReadOnlyDisk;
import dev.lanner.manager.store.journal.Damage;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.journal.Segment;
import dev.lanner.manager.store.stopped.Survey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A stopped data folder, open for reading. */
final class Source {
    final Path folder;
    final Survey survey;
    private final ReadOnlyDisk disk;

    /** What a tool does with it. */
    interface Work<R> {
        R with(Source source) throws IOException;
    }

    private Source(Path folder, ReadOnlyDisk disk, Survey survey) {
        this.folder = folder;
        this.disk = disk;
        this.survey = survey;
    }

    static <R> R read(Path given, Work<R> work) {
        Path folder = given.toAbsolutePath().normalize();
        if (!Files.isDirectory(folder)) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no folder %s, so nothing was done. Give the folder of 'lanner server --data'."
                            .formatted(folder));
        }
        var disk = new ReadOnlyDisk(folder);
        try (Survey survey = Survey.of(disk)) {
            return work.with(new Source(folder, disk, survey));
        } catch (IOException e) {
            throw failure(folder, e);
        } catch (RuntimeException e) {
            if (e instanceof LannerException || !(e.getCause() instanceof IOException cause)) {
                throw e;
            }
            throw failure(folder, cause); // From H2, on the scratch file.
        }
    }

    /** Ask after reading the journal. */
    List<Finding> findings(List<Gap> gaps) {
        List<Finding> findings = new ArrayList<>();
        String fault = survey.manifestFault();
        if (fault != null) {
            findings.add(Finding.about(
                    Finding.Kind.LOST_MANIFEST,
                    Disk.MANIFEST,
                    "%s %s. The order of the journal's files was worked out from them, so a missing one would not be noticed."
                            .formatted(Disk.MANIFEST, fault)));
        }
        for (String file : disk.unreadable()) {
            findings.add(Finding.about(
                    Finding.Kind.UNREADABLE_FILE, file, "The disk could not read all of %s.".formatted(file)));
        }
        gaps.stream().map(Finding::of).forEach(findings::add);
        return findings;
    }

    boolean hasUnreadableRecords() {
        return disk.unreadable().stream().anyMatch(Segment::isFileName);
    }

    /** The refusal of a store with this finding. */
    LannerException damaged(Finding finding) {
        return Damage.of(disk, finding.text());
    }

    private static LannerException failure(Path folder, IOException cause) {
        return new LannerException(
                ErrorCode.STORE_FAILED,
                "A file could not be read or written (%s). Nothing in %s was changed. Check the permissions and the free space."
                        .formatted(cause, folder),
                cause);
    }
}
