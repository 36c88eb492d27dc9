package dev.lanner.faults.processes;

import dev.lanner.faults.Jar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Halves the cost of starting a JVM again: its first life lists the classes that it loads, and later ones map them. */
final class ClassArchive {
    private final Path options;
    private final Path classes;
    private final Path archive;

    ClassArchive(Path folder, String name) throws IOException {
        classes = folder.resolve(name + ".classes");
        archive = folder.resolve(name + ".jsa");
        options = Files.writeString(folder.resolve(name + ".options"), "-XX:DumpLoadedClassList=" + classes);
    }

    String jvmOptions() {
        return Rig.QUICK_START + " -XX:VMOptionsFile=" + options;
    }

    /** For other JVMs that run the same code. They use the archive once it is there. */
    String borrowerOptions() {
        return Rig.QUICK_START + " -XX:SharedArchiveFile=" + archive;
    }

    /** @param jars how the class path begins */
    void build(String jars) throws IOException, InterruptedException {
        Path list = Files.copy(classes, classes.resolveSibling(classes.getFileName() + ".final"));
        Shell.run(Jar.java(
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=" + list,
                        "-XX:SharedArchiveFile=" + archive,
                        "-cp",
                        jars)
                .command()
                .toArray(String[]::new));
        Files.writeString(options, "-XX:SharedArchiveFile=" + archive);
    }
}
