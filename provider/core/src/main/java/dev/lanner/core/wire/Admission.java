package dev.lanner.core.wire;

/** What a queue requires of a sender's {@link Stamp}. */
public record Admission(boolean authenticated, boolean encrypted) {
    public static final Admission ANYONE = new Admission(false, false);

    public boolean admits(Stamp stamp) {
        return (!authenticated || stamp.isAuthenticated()) && (!encrypted || stamp.encrypted());
    }
}
