package dev.lanner.ra.outbound;

import dev.lanner.ra.shared.Settings;
import jakarta.resource.spi.ConnectionRequestInfo;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Whose connection it is. The queue manager has no logins, so this only keeps users' pooled connections apart. */
record Login(@Nullable String userName, @Nullable String password) implements ConnectionRequestInfo, Serializable {
    /** Stands for the factory's own. */
    static final Login NONE = new Login(null, null);

    Login {
        userName = Settings.text(userName);
        password = userName == null || password == null || password.isEmpty() ? null : password;
    }

    Login or(Login fallback) {
        return userName == null ? fallback : this;
    }

    /** Servers log this, so it leaves out the password. */
    @Override
    public String toString() {
        return userName == null ? "no user" : "the user '" + userName + "'";
    }
}
