package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import java.util.Set;

/**
 * One change to a queue's permissions.
 *
 * @param trustee a user, a group, or {@code Everyone}
 */
public record MessageQueueAccessControlEntry(
        String trustee, MessageQueueAccessRights rights, AccessControlEntryType entryType) {
    public MessageQueueAccessControlEntry {
        required(trustee, "trustee");
        required(rights, "set of rights");
        required(entryType, "entry type");
    }

    public MessageQueueAccessControlEntry(String trustee, MessageQueueAccessRights rights) {
        this(trustee, rights, AccessControlEntryType.ALLOW);
    }

    SecurityChange.ChangeRights on(String target) {
        return switch (entryType) {
            case ALLOW -> change(SecurityChange.How.ALLOW, rights.toRights(true), target);
            case SET -> change(SecurityChange.How.SET, rights.toRights(true), target);
            case DENY -> change(SecurityChange.How.DENY, rights.toRights(false), target);
            case REVOKE -> change(SecurityChange.How.REVOKE, Grant.possibleOn(target), target);
        };
    }

    private SecurityChange.ChangeRights change(SecurityChange.How how, Set<Right> which, String target) {
        return new SecurityChange.ChangeRights(how, trustee, which, target);
    }
}
