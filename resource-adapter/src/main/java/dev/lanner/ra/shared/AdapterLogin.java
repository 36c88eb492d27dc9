package dev.lanner.ra.shared;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Login;
import jakarta.resource.spi.InvalidPropertyException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The adapter's own login. It applies only to the adapter's queue manager, so that no other is sent its password. */
public final class AdapterLogin {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final LannerUrl url;
    private final @Nullable Path passwordFile;
    private final Trouble trouble = new Trouble();
    private volatile Login login;
    private volatile long readNanos = System.nanoTime();

    /** With a file, the login's own password is not used. */
    public AdapterLogin(LannerUrl url, Login login, @Nullable Path passwordFile) throws InvalidPropertyException {
        this.url = url;
        this.passwordFile = passwordFile;
        this.login =
                passwordFile == null ? login : Settings.parse("PasswordFile", () -> read(login.user(), passwordFile));
    }

    /** The route of something that may have no login of its own. */
    public Route route(LannerUrl address, Login own) {
        return new Route(address, own.isNone() && appliesTo(address) ? current() : own);
    }

    /** The adapter's ways to that queue manager. Whoever runs one in this JVM owns its folder, and needs no login. */
    List<Route> routesTo(LannerUrl address) {
        if (address.kind() != LannerUrl.Kind.TCP) {
            return List.of(new Route(address, Login.NONE));
        }
        return appliesTo(address) ? List.of(new Route(url, current())) : List.of();
    }

    private boolean appliesTo(LannerUrl address) {
        return address.address().equals(url.address());
    }

    /** Reads the file again, so that a password can change without a restart. */
    private Login current() {
        if (passwordFile != null && System.nanoTime() - readNanos >= FRESH_NANOS) {
            readNanos = System.nanoTime();
            try {
                login = read(login.user(), passwordFile);
            } catch (LannerException failure) {
                trouble.report("The adapter keeps the password that it has.", failure);
            }
        }
        return login;
    }

    public static Login read(String user, Path file) {
        String cause = "its first line is empty";
        try (BufferedReader reader = Files.newBufferedReader(file)) {
            String password = reader.readLine();
            if (password != null && !password.isEmpty()) {
                return new Login(user, password);
            }
        } catch (IOException failure) {
            cause = failure.getClass().getSimpleName();
        }
        throw new LannerException(
                ErrorCode.INVALID_ARGUMENT, "No password could be read from %s (%s).".formatted(file, cause));
    }
}
