package dev.lanner.servers;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the build leaves its files. */
public final class Project {
    public static final Path ROOT = root();
    public static final Path JAR = ROOT.resolve("provider/server/target/lanner.jar");
    public static final Path RAR = ROOT.resolve("resource-adapter/target/lanner.rar");
    public static final Path ORDERS = ROOT.resolve("samples/orders/target/orders.war");

    private Project() {}

    /** The jar or folder that a class came from. */
    public static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path root() {
        for (Path folder = locationOf(Project.class); folder != null; folder = folder.getParent()) {
            if (Files.isDirectory(folder.resolve("resource-adapter/setup"))) {
                return folder;
            }
        }
        throw new IllegalStateException("These classes must run from Lanner's source tree. Give Maven --also-make.");
    }
}
