package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.Set;

/** A change to users, groups or rights. It takes effect on open links too. */
public sealed interface SecurityChange {
    void write(Encoder out);

    static SecurityChange read(Decoder in) {
        int type = in.int8();
        return switch (type) {
            case AddUser.TYPE -> new AddUser(in.text(), PasswordHash.read(in), in.bool());
            case SetPassword.TYPE -> new SetPassword(in.text(), PasswordHash.read(in));
            case RemoveUser.TYPE -> new RemoveUser(in.text());
            case AddGroup.TYPE -> new AddGroup(in.text());
            case RemoveGroup.TYPE -> new RemoveGroup(in.text());
            case SetMember.TYPE -> new SetMember(in.text(), in.text(), in.bool());
            case ChangeRights.TYPE ->
                new ChangeRights(in.oneOf(How.values()), in.text(), Right.setOf(in.count()), in.text());
            case ResetRights.TYPE -> new ResetRights(in.text());
            case SetOwner.TYPE -> new SetOwner(in.text(), in.text());
            default -> throw Decoder.malformed("no security change has type " + type);
        };
    }

    /** Creates a user. The first is an administrator in any case, and turns logins on. */
    record AddUser(String user, PasswordHash password, boolean administrator) implements SecurityChange {
        static final int TYPE = 1;

        @Override
        public void write(Encoder out) {
            password.write(out.int8(TYPE).text(user)).bool(administrator);
        }
    }

    /** Also ends the user's other links that logged in by password. */
    record SetPassword(String user, PasswordHash password) implements SecurityChange {
        static final int TYPE = 2;

        @Override
        public void write(Encoder out) {
            password.write(out.int8(TYPE).text(user));
        }
    }

    /** Also ends the user's links, and drops the user's rights. */
    record RemoveUser(String user) implements SecurityChange {
        static final int TYPE = 3;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(user);
        }
    }

    /** Creates a group with no members. */
    record AddGroup(String group) implements SecurityChange {
        static final int TYPE = 4;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(group);
        }
    }

    /** Also drops its rights. */
    record RemoveGroup(String group) implements SecurityChange {
        static final int TYPE = 5;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(group);
        }
    }

    /** Puts a user in a group, or takes one out. */
    record SetMember(String group, String user, boolean member) implements SecurityChange {
        static final int TYPE = 6;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(group).text(user).bool(member);
        }
    }

    /** Changes one {@link Grant}. */
    record ChangeRights(How how, String account, Set<Right> rights, String target) implements SecurityChange {
        static final int TYPE = 7;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).oneOf(how).text(account).number(Right.bitsOf(rights)).text(target);
        }
    }

    /** Drops every {@link Grant} on a target. A queue keeps its owner. */
    record ResetRights(String target) implements SecurityChange {
        static final int TYPE = 8;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(target);
        }
    }

    /** An owner has every right on a queue that is not denied, and can always change its rights. */
    record SetOwner(String queue, String user) implements SecurityChange {
        static final int TYPE = 9;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(queue).text(user);
        }
    }

    /** The order is on the wire. */
    enum How {
        /** Allows these rights too, and lifts a denial of them. */
        ALLOW,
        DENY,
        /** Neither allows nor denies these rights any more. */
        REVOKE,
        /** Allows exactly these rights, and denies none. */
        SET
    }
}
