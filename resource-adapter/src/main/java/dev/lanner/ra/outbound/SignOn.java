package dev.lanner.ra.outbound;

import dev.lanner.core.name.Quoted;
import dev.lanner.ra.shared.Settings;
import jakarta.resource.spi.ConnectionRequestInfo;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What an application passed to {@code createConnection}. Servers keep their pools apart by it. */
record SignOn(@Nullable String userName, @Nullable String password) implements ConnectionRequestInfo, Serializable {
    /** Stands for the factory's own. */
    static final SignOn NONE = new SignOn(null, null);

    SignOn {
        userName = Settings.text(userName);
        password = userName == null || password == null || password.isEmpty() ? null : password;
    }

    /** Servers log this, so it leaves out the password. */
    @Override
    public String toString() {
        return userName == null ? "no user" : "the user " + Quoted.of(userName);
    }
}
