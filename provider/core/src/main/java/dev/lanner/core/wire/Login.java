package dev.lanner.core.wire;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import org.jspecify.annotations.Nullable;

/** A user's name and password. */
public record Login(String user, String password) {
    public static final Login NONE = new Login("", "");
    public static final int PASSWORD_LENGTH_MAX = 1024;

    public Login {
        if (user.length() > Account.NAME_LENGTH_MAX || password.length() > PASSWORD_LENGTH_MAX) {
            throw new LannerException(
                    ErrorCode.LOGIN_REFUSED,
                    "A user's name has at most %d characters, and a password %d."
                            .formatted(Account.NAME_LENGTH_MAX, PASSWORD_LENGTH_MAX));
        }
    }

    /** Takes null for nothing, as the Jakarta APIs give it. */
    public static Login of(@Nullable String user, @Nullable String password) {
        return new Login(user == null ? "" : user, password == null ? "" : password);
    }

    public boolean isNone() {
        return user.isEmpty();
    }

    @Override
    public String toString() {
        return isNone() ? "no login" : "the login of " + Quoted.of(user);
    }
}
