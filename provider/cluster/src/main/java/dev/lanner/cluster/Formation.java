package dev.lanner.cluster;

import dev.lanner.cluster.link.Address;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.util.List;
import java.util.Map;

/** The rules by which a server founds a cluster, joins one or is refused. They change nothing, and throw a refusal. */
final class Formation {
    static final int FOUNDERS_MIN = 3;

    private Formation() {}

    /** What a server that is no member does next. */
    sealed interface Move {}

    /** It becomes the first member, and takes the others in. */
    record Found() implements Move {}

    /** It copies the leader's store, and asks to be taken in. */
    record Join(Greeting leader) implements Move {}

    record Wait(String cause) implements Move {}

    /**
     * A cluster is founded only when every member answers and none belongs to one. With fewer, servers that have lost
     * their disks could found an empty cluster beside the one that has the messages.
     */
    static Move ofNewcomer(Greeting own, RollCall roll) {
        List<Greeting> members = roll.where(other -> other.cluster() != null);
        if (!members.isEmpty()) {
            return besideCluster(own, members);
        }
        if (own.members().size() < FOUNDERS_MIN) {
            throw refusal("A new cluster needs at least %d members to outlive one of them, but the list is %s"
                    .formatted(FOUNDERS_MIN, own.members()));
        }
        for (Map.Entry<String, Greeting> each : roll.greetings().entrySet()) {
            Greeting other = each.getValue();
            if (!other.members().equals(own.members())) {
                if (own.members()
                        .isMajority(roll.where(third -> third.members().equals(other.members()))
                                .size())) {
                    throw wrongList(own, other.members());
                }
                return new Wait("%s was started with the list %s".formatted(other.name(), other.members()));
            }
        }
        List<Greeting> withData = roll.where(Greeting::hasData);
        if (own.hasData() && !withData.isEmpty()) {
            throw refusal(
                    "Both this member and %s have a single server's data, and a cluster can start from only one. Give the other members empty folders"
                            .formatted(withData.get(0).name()));
        } else if (!roll.silences().isEmpty()) {
            return new Wait(needsEveryMember(roll));
        }
        String founder = own.hasData()
                ? own.name()
                : withData.isEmpty()
                        ? own.members().addresses().firstKey()
                        : withData.get(0).name();
        return founder.equals(own.name())
                ? new Found()
                : new Wait("'%s' is about to found the cluster".formatted(founder));
    }

    private static Move besideCluster(Greeting own, List<Greeting> members) {
        if (own.hasData()) {
            throw refusal(
                    "This folder has a single server's data, but %s belongs to a cluster already. A member joins with an empty folder"
                            .formatted(members.get(0).name()));
        }
        Greeting leader = members.stream().filter(Greeting::leads).findFirst().orElse(null);
        MemberList theirs = (leader != null ? leader : members.get(0)).members();
        if (theirs.equals(own.members())) {
            return leader != null ? new Join(leader) : new Wait("the cluster has no leader");
        } else if (theirs.equals(own.members().without(own.name()))) {
            return new Wait(notYetMember(own.name(), own.address()));
        } else if (leader == null
                && members.stream().anyMatch(other -> other.members().equals(own.members()))) {
            return new Wait("the cluster has no leader");
        }
        throw wrongList(own, theirs);
    }

    /** A member may keep the list that it was last started with, since the membership changes while it runs. */
    static void checkStart(MemberOptions options, MemberFile file, RollCall roll) {
        if (!file.name().equals(options.name())) {
            throw refusal("This folder belongs to the member '%s', not to '%s'. Each member has a folder of its own"
                    .formatted(file.name(), options.name()));
        }
        checkCompany(options, file, roll);
        MemberList given = options.members();
        boolean vouchedFor = !roll.where(other -> file.cluster().equals(other.cluster())
                        && other.members().equals(given))
                .isEmpty();
        if (!given.equals(file.given()) && !given.equals(file.known()) && !vouchedFor) {
            throw refusal(
                    "The list of members is %s, but this folder's cluster has %s. Change the members with 'lanner cluster add' and 'remove'"
                            .formatted(given, file.known()));
        }
    }

    static void checkCompany(MemberOptions options, MemberFile file, RollCall roll) {
        List<Greeting> strangers =
                roll.where(other -> other.cluster() != null && !file.cluster().equals(other.cluster()));
        if (options.members().isMajority(strangers.size())) {
            throw refusal(
                    "This folder has the data of the cluster %s, but %s belongs to %s. A member joins with an empty folder"
                            .formatted(
                                    file.cluster(),
                                    strangers.get(0).name(),
                                    strangers.get(0).cluster()));
        }
    }

    private static LannerException wrongList(Greeting own, MemberList theirs) {
        Address namesake = theirs.addresses().get(own.name());
        if (namesake != null && !namesake.equals(own.members().addressOf(own.name()))) {
            return refusal("The cluster has a member '%s' already, at %s. Give this one another name"
                    .formatted(own.name(), namesake));
        }
        return refusal("The list of members is %s, but the others have %s. Start every member with the same list"
                .formatted(own.members(), theirs));
    }

    static String needsEveryMember(RollCall roll) {
        return "a new cluster needs every member (%s)".formatted(roll.describeSilences());
    }

    static String notYetMember(String name, Address address) {
        return "it is no member yet. Run 'lanner cluster add %s=%s'".formatted(name, address);
    }

    static LannerException refusal(String cause) {
        return new LannerException(ErrorCode.MEMBER_REFUSED, cause + ". The folder's data was left alone.");
    }
}
