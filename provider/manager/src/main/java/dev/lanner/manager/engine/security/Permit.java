package dev.lanner.manager.engine.security;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.Stamp;
import dev.lanner.manager.engine.queue.Directory;
import dev.lanner.manager.engine.queue.Feed;
import dev.lanner.manager.engine.queue.Queue;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who one link is, and the rights that this gives it. They are worked out once for each queue, until any right changes. */
public final class Permit {
    private static final int ALL = ~0;
    private static final int REMEMBERED_MAX = 4096;

    private final Security security;
    private final Entrance entrance;
    private final UUID client;

    /** An in-process link that names a user is not the owner, even if it came before there were users. */
    private final boolean ownsFolder;

    private final Map<Long, Integer> byQueue = new HashMap<>();
    private long revision;

    /** Null for the owner of the data folder, and for anyone while there are no users. */
    private @Nullable Principal user;

    /** What the login was checked against, unless that was a certificate. */
    private @Nullable PasswordHash password;

    private Stamp stamp;

    Permit(Security security, Entrance entrance, UUID client, Login login) {
        this.security = security;
        this.entrance = entrance;
        this.client = client;
        ownsFolder = entrance.inProcess() && login.isNone();
        stamp = new Stamp("", entrance.encrypted());
    }

    public Stamp stamp() {
        return stamp;
    }

    public boolean isAdministrator() {
        return lapse() == null && (user == null || user.isAdministrator());
    }

    /** Why the link may no longer be used at all, or null. */
    @SuppressWarnings("ReferenceEquality") // Setting a password makes a new hash, even for the same text.
    public @Nullable String lapse() {
        if (user == null) {
            return ownsFolder || !security.hasUsers() ? null : "The queue manager now has users, so log in.";
        } else if (security.accounts.withId(user.id) == null) {
            return "User '%s' has been removed.".formatted(user.name);
        }
        return password == null || password == user.password
                ? null
                : "The password of '%s' has changed.".formatted(user.name);
    }

    public boolean has(Right right, Queue queue) {
        return (rightsOn(queue) & needed(right, queue.name()).bit()) != 0;
    }

    public void require(Right right, Queue queue) {
        if (!has(right, queue)) {
            throw refusal(right, queue.name(), "");
        }
    }

    /** Also checks what the queue requires of senders, from which not even an administrator is exempt. */
    public void requireToSend(Queue queue) {
        require(Right.SEND, queue);
        requireAdmission(queue, stamp);
    }

    /** The stamp is that of the link, or what a forwarded message has come with. */
    public void requireAdmission(Queue queue, Stamp sender) {
        Admission admission = queue.properties().admission();
        if (!admission.admits(sender)) {
            boolean lacksLogin = admission.authenticated() && !sender.isAuthenticated();
            auditRefusal("needs", lacksLogin ? "login" : "encryption", "queue", queue.name());
            throw new LannerException(
                    ErrorCode.ACCESS_DENIED,
                    "Queue '%s' takes messages only %s, so nothing was sent."
                            .formatted(
                                    queue.name(),
                                    lacksLogin ? "from users who have logged in" : "over TLS (lanners://)"));
        }
    }

    /** A topic's sender may have no right on the member that refused the message, and then learns only the code. */
    public LannerException screened(LannerException refusal, Queue member) {
        return shows(rightsOn(member))
                ? refusal
                : new LannerException(
                        refusal.code(),
                        "One of the topic's subscriptions or member queues refused the message (%s), so it was not sent. An administrator sees them with 'lanner topic subscriptions'."
                                .formatted(refusal.code()));
    }

    public void requireOnMachine(Right right) {
        if (!hasOnMachine(right)) {
            throw refusal(right, QueueName.DEAD_LETTER, "");
        }
    }

    public void requireAdministrator(String action) {
        if (!isAdministrator()) {
            auditRefusal("needs", "administrator", "to", action);
            throw new LannerException(
                    ErrorCode.ACCESS_DENIED,
                    "Only an administrator may %s, and '%s' is not one.".formatted(action, stamp.user()));
        }
    }

    /** Whether listings and hints may name it. Anyone may send to a temporary queue, but only if told its name. */
    public boolean maySee(Queue queue) {
        QueueName name = Directory.atDestination(queue.name());
        return name.isTemporary() ? rightsOn(queue) == ALL : shows(rightsOn(queue));
    }

    /** Whose a branch is that this link starts. One from before there were users must not be lost to its coordinator. */
    public String branchOwner() {
        return security.hasUsers() ? stamp.user() : Account.EVERYONE;
    }

    public boolean mayUseBranchOf(String owner, boolean prepared) {
        return isAdministrator()
                || owner.equals(Account.EVERYONE)
                || owner.equals(stamp.user())
                || (prepared && hasOnMachine(Right.RECOVER));
    }

    public void requireBranchOf(String owner, boolean prepared, BranchId branch) {
        if (!mayUseBranchOf(owner, prepared)) {
            auditRefusal("branch", branch);
            throw new LannerException(
                    ErrorCode.ACCESS_DENIED,
                    "Branch %s belongs to another user, and was left as it is. Log in as that user, or as one with the right '%s' on '%s'."
                            .formatted(branch, Right.RECOVER, Grant.MACHINE));
        }
    }

    /** Adds a line to the audit log, once there are users. The details are names and values in turn. */
    public void audit(String event, Object... details) {
        if (security.hasUsers()) {
            security.trail.record(event, stamp.user(), entrance, details);
        }
    }

    /** The id by which a queue that this link creates knows its owner. */
    public long userId() {
        return user == null ? Principal.NOBODY : user.id;
    }

    void become(Principal verified, boolean byPassword) {
        user = verified;
        password = byPassword ? verified.password : null;
        stamp = new Stamp(verified.name, entrance.encrypted());
    }

    /** The link that changes its own user's password, or adds the first user, carries on. */
    void keepUpWith(Principal changed) {
        if (user == null ? lapse() != null : user.equals(changed)) {
            become(changed, user == null || password != null);
        }
    }

    Entrance entrance() {
        return entrance;
    }

    int rightsOn(Queue queue) {
        if (isAdministrator()) {
            return ALL;
        }
        if (revision != security.revision() || byQueue.size() >= REMEMBERED_MAX) {
            revision = security.revision();
            byQueue.clear();
        }
        Integer known = byQueue.get(queue.id());
        if (known == null) {
            known = rightsOn(queue.name(), queue.family().main());
            byQueue.put(queue.id(), known);
        }
        return known;
    }

    /** The queue is the one that the name belongs to, if it exists. */
    int rightsOn(QueueName name, @Nullable Queue main) {
        if (isAdministrator()) {
            return ALL;
        } else if (user == null || lapse() != null) {
            return 0;
        } else if (name.address() instanceof QueueName.Outgoing outgoing) {
            int atDestination = outgoing.there().isTemporary()
                    ? Right.SEND.bit()
                    : security.lists.rightsOf(user, outgoing.destination(), null, false);
            return (atDestination & Right.SEND.bit())
                    | (security.lists.rightsOf(user, name, null, false) & ~Right.SEND.bit());
        } else if (name.isTemporary()) {
            return client.equals(name.owner()) ? ALL : name.isOrdinary() ? Right.SEND.bit() : 0;
        }
        Target own = name.isSystem() ? Target.MACHINE : main == null ? null : Target.of(main);
        int rights = security.lists.rightsOf(user, name, own, main != null && main.owner() == user.id);
        Feed feed = main == null ? null : main.feed();
        boolean mayRead =
                feed == null || has(Right.RECEIVE, feed.topic()); // A subscription is no way around its topic.
        return mayRead ? rights : rights & ~(Right.PEEK.bit() | Right.RECEIVE.bit() | Right.JOURNAL.bit());
    }

    boolean mayCreate(QueueName name) {
        if (isAdministrator() || name.isTemporary()) {
            return true;
        }
        return user != null && (security.lists.rightsOf(user, name, Target.MACHINE, false) & Right.CREATE.bit()) != 0;
    }

    static boolean shows(int rights) {
        return (rights & ~(Right.CREATE.bit() | Right.RECOVER.bit())) != 0;
    }

    static Right needed(Right right, QueueName name) {
        return name.isJournal() && (right == Right.PEEK || right == Right.RECEIVE) ? Right.JOURNAL : right;
    }

    /** The right is null if any would have done. */
    LannerException refusal(@Nullable Right wanted, QueueName name, String note) {
        String target = name.isSystem() ? Grant.MACHINE : name.parent().toString();
        String right = wanted == null ? "any right" : "the right '" + needed(wanted, name) + "'";
        auditRefusal("needs", wanted == null ? "any" : needed(wanted, name), "on", target);
        return new LannerException(
                ErrorCode.ACCESS_DENIED,
                "User '%s' does not have %s on '%s', so nothing was done.%s An administrator gives rights with 'lanner grant'."
                        .formatted(stamp.user(), right, target, note));
    }

    private void auditRefusal(Object... details) {
        if (security.hasUsers()) {
            security.trail.refused(userId(), stamp.user(), entrance, details);
        }
    }

    private boolean hasOnMachine(Right right) {
        return (rightsOn(QueueName.DEAD_LETTER, null) & right.bit()) != 0;
    }
}
