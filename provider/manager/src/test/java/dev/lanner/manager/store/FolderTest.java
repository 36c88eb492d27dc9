package dev.lanner.manager.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.disk.SimulatedDisk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.h2.Key;
import dev.lanner.manager.store.h2.RowType;
import dev.lanner.manager.store.h2.Table;
import dev.lanner.manager.store.live.Store;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FolderTest {
    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    void aSecondOwnerIsRefusedAndItsAttemptDoesNotFreeTheLock() throws Exception {
        String owner = "process " + ProcessHandle.current().pid() + " since 2";
        try (var first = new Driver(new FileDisk(folder))) {
            first.add(1, 1, 10);
            assertThatThrownBy(() -> new Driver(new FileDisk(folder.resolve("."))))
                    .hasMessageContainingAll(folder.toString(), owner)
                    .isInstanceOfSatisfying(
                            LannerException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.STORE_LOCKED));
            assertThat(openInAnotherProcess()).contains("STORE_LOCKED", owner);
        }
        try (var next = new Driver(new FileDisk(folder))) {
            assertThat(next.keys(1)).containsExactly(1L);
        }
    }

    @Test
    @Tag("slow")
    void anOwnerInAnotherClassLoaderIsNamed() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        try (var deployment = new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    public String toString() {
                        return "Deployment\r\n  context: orders.war" + " and so on".repeat(100);
                    }
                };
                AutoCloseable first = openThrough(deployment)) {
            assertThat(first.getClass().getClassLoader()).isSameAs(deployment);
            assertThatThrownBy(() -> new Driver(new FileDisk(folder)))
                    .hasMessageContainingAll("which is this one", "Deployment context: orders.war")
                    .hasMessageNotContaining("\n");
            assertThat(openInAnotherProcess()).contains("STORE_LOCKED");
        }
        new Driver(new FileDisk(folder)).close();
    }

    @Test
    void otherFilesInTheFolderAreLeftAlone() throws IOException {
        List<String> others = List.of(
                "manifest",
                "manifest.new",
                "owner",
                "lock",
                "ballast",
                "index.h2",
                "20270104120000.journal",
                "lanner-old.journal");
        for (String name : others) {
            Files.writeString(folder.resolve(name), "mine");
        }
        var disk = new FileDisk(folder);
        for (long key = 1; key <= 2; key++) {
            try (var driver = new Driver(disk)) {
                driver.add(1, key, 10);
                driver.idle();
            }
        }
        assertThat(others).allSatisfy(name -> assertThat(folder.resolve(name)).hasContent("mine"));
        assertThat(disk.list()).allMatch(name -> others.contains(name) || name.startsWith("lanner-"));
    }

    @Test
    void aMissingFolderIsNotTakenForAFullOne() {
        assertThatThrownBy(new FileDisk(folder.resolve("gone"))::freeBytes).isInstanceOf(NoSuchFileException.class);
    }

    @Test
    void aFileIsNotAFolder() throws IOException {
        Path file = Files.writeString(folder.resolve("notes"), "text");
        assertThatThrownBy(() -> new Driver(new FileDisk(file))).hasMessageContainingAll(file.toString(), "is a file");
        assertThatThrownBy(() -> new Driver(new FileDisk(file.resolve("below"))))
                .hasMessageContaining("could not be created");
        assertThat(file).hasContent("text");
    }

    @Test
    void anInterruptedThreadCanTidyTheIndex() throws IOException {
        try (var index = new IndexFile(new SimulatedDisk(1), 1)) {
            Table<Boolean> table = index.table("keys", RowType.NOTHING);
            table.add(Key.of(1), true);
            index.commit();
            Thread.currentThread().interrupt();
            try {
                index.evacuateEnd();
                index.commit();
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
            assertThat(table.get(Key.of(1))).isTrue();
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A folder inherits its rights there")
    void whatTheStoreCreatesIsClosedToOtherUsersAndAnExistingFolderIsLeftAlone() throws IOException {
        Path given = Files.createDirectory(folder.resolve("given"));
        Files.setPosixFilePermissions(given, PosixFilePermissions.fromString("rwxr-x---"));
        try (var driver = new Driver(new FileDisk(given))) {
            driver.add(1, 1, 10);
        }
        assertThat(new FileDisk(given).list())
                .filteredOn(name -> !name.matches("lanner-(lock|owner)"))
                .contains(Disk.MANIFEST, IndexFile.NAME)
                .allSatisfy(name -> assertThat(Files.getPosixFilePermissions(given.resolve(name)))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------")));
        new FileDisk(folder.resolve("new")).lock().close();

        assertThat(Files.getPosixFilePermissions(given)).isEqualTo(PosixFilePermissions.fromString("rwxr-x---"));
        assertThat(Files.getPosixFilePermissions(folder.resolve("new")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void aDiskWithMoreRoomThanJavaCanCountIsNotFull() throws IOException {
        var disk = new SimulatedDisk(1);
        var endless = (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(),
                new Class<?>[] {Disk.class},
                (self, method, arguments) ->
                        method.getName().equals("freeBytes") ? Long.MAX_VALUE : method.invoke(disk, arguments));
        try (var driver = new Driver(endless)) {
            driver.add(1, 1, 10);
            driver.idle();
            assertThat(driver.store.isFull()).isFalse();
        }
    }

    @Test
    void anInterruptedThreadCanDoEverythingAndStaysInterrupted() {
        var disk = new FileDisk(folder.resolve("new/data"));
        Thread.currentThread().interrupt();
        try {
            for (long key = 1; key <= 2; key++) {
                try (var driver = new Driver(disk)) {
                    driver.add(1, key, 100_000);
                    driver.idle();
                    assertThat(driver.keys(1)).hasSize((int) key);
                    assertThatThrownBy(() -> new Driver(disk)).hasMessageContaining("in use");
                }
            }
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    @Tag("slow")
    void manyThreadsFlushBesideTheStoreThreadAndNoWakeUpIsLost() throws Exception {
        var disk = new SimulatedDisk(1);
        var wakeUps = new Semaphore(1);
        Store store = Store.open(disk, Driver.TINY, wakeUps::release);
        var stop = new AtomicBoolean();
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            Future<?> storeThread = threads.submit(() -> {
                while (!stop.get()) {
                    wakeUps.acquireUninterruptibly();
                    while (store.work()) {}
                }
            });
            List<Future<?>> senders = new ArrayList<>();
            for (long shelf = 1; shelf <= Workload.SHELVES; shelf++) {
                long own = shelf;
                senders.add(threads.submit(() -> sendAndReadBack(store, own)));
            }
            for (Future<?> sender : senders) {
                sender.get();
            }
            stop.set(true);
            wakeUps.release();
            storeThread.get();
        } finally {
            threads.shutdown();
        }
        disk.powerCut();
        assertThat(Ledger.of(new Driver(disk)).entries).hasSize(Workload.SHELVES);
    }

    /** Each record replaces the shelf's one entry. */
    private static void sendAndReadBack(Store store, long shelf) {
        Change removal = new Change.RemoveEntry(0, shelf, 1);
        for (long key = 1; key <= 1000; key++) {
            var answer = new CompletableFuture<List<Entry>>();
            long position;
            synchronized (store) {
                var body = new Change.AddBody(store.newId(), Driver.body(key, 200));
                var entry = new Entry(store.newId(), shelf, key, new long[] {body.id()}, 200, 0, 0, 0, new byte[0]);
                position = store.append(List.of(removal, body, new Change.AddEntry(entry)));
                removal = Driver.removal(entry);
                store.read(new Query.Entries(shelf, 0, 9), position, answer::complete);
            }
            store.write();
            assertThat(store.flush()).isGreaterThanOrEqualTo(position);
            assertThat(answer.orTimeout(60, TimeUnit.SECONDS).join())
                    .extracting(Entry::key)
                    .containsExactly(key);
        }
    }

    @SuppressWarnings("unchecked") // Only the JDK's types are common to both loaders.
    private AutoCloseable openThrough(ClassLoader loader) throws ReflectiveOperationException {
        Object opener =
                loader.loadClass(Opener.class.getName()).getConstructor().newInstance();
        return ((Function<Path, AutoCloseable>) opener).apply(folder);
    }

    public static final class Opener implements Function<Path, AutoCloseable> {
        @Override
        public AutoCloseable apply(Path path) {
            return new Driver(new FileDisk(path));
        }
    }

    private String openInAnotherProcess() throws Exception {
        String launcher =
                Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process rival = new ProcessBuilder(
                        launcher,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Rival.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(rival.getInputStream().readAllBytes(), UTF_8);
        assertThat(rival.waitFor()).as(output).isZero();
        return output;
    }

    static final class Rival {
        private Rival() {}

        public static void main(String[] arguments) {
            try (Store store = Store.open(new FileDisk(Path.of(arguments[0])), Driver.TINY, () -> {})) {
                System.out.println("Opened " + store.contents().identity());
            } catch (LannerException e) {
                System.out.println(e.code() + " " + e.getMessage());
            }
        }
    }
}
