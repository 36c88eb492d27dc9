package dev.lanner.cluster;

import dev.lanner.cluster.link.Address;
import dev.lanner.cluster.raft.Voter;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The members of a cluster by name, as {@code --cluster} gives them. */
public record MemberList(SortedMap<String, Address> addresses) {
    static final int SIZE_MAX = 9;

    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_.-]{0,62}");

    /** Takes {@code NAME=HOST[:PORT]}, with commas or spaces between them. */
    public static MemberList parse(String text) {
        SortedMap<String, Address> addresses = new TreeMap<>();
        for (String entry : text.strip().replaceAll("\\s*=\\s*", "=").split("[,;\\s]+", -1)) {
            String[] parts = entry.split("=", -1);
            if (entry.isEmpty()) {
                continue;
            } else if (parts.length != 2) {
                throw invalid("A member is given as NAME=HOST:PORT, but one was " + Quoted.of(entry));
            }
            String name = nameOf(parts[0]);
            Address address = Address.parse(parts[1]);
            if (addresses.containsKey(name)) {
                throw invalid("Two members have the name '%s'. Give each its own".formatted(name));
            } else if (addresses.containsValue(address)) {
                throw invalid("Two members have the address %s. Give each its own".formatted(address));
            }
            addresses.put(name, address);
        }
        if (addresses.size() > SIZE_MAX) {
            throw invalid(
                    "A cluster has at most %d members, but the list has %d".formatted(SIZE_MAX, addresses.size()));
        }
        return new MemberList(addresses);
    }

    static MemberList of(List<Voter> voters) {
        SortedMap<String, Address> addresses = new TreeMap<>();
        voters.forEach(voter -> addresses.put(voter.name(), voter.address()));
        return new MemberList(addresses);
    }

    static String nameOf(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (!NAME.matcher(name).matches()) {
            throw invalid("A member's name is up to 63 letters, digits, dots, dashes and underscores, but one was "
                    + Quoted.of(text));
        }
        return name;
    }

    int size() {
        return addresses.size();
    }

    boolean has(String name) {
        return addresses.containsKey(name);
    }

    Address addressOf(String name) {
        Address address = addresses.get(name);
        if (address == null) {
            throw invalid("There is no member '%s' in %s".formatted(name, this));
        }
        return address;
    }

    /** Where both have a name, the other's address counts. */
    MemberList with(MemberList other) {
        SortedMap<String, Address> all = new TreeMap<>(addresses);
        all.putAll(other.addresses);
        return new MemberList(all);
    }

    MemberList without(String name) {
        SortedMap<String, Address> rest = new TreeMap<>(addresses);
        rest.remove(name);
        return new MemberList(rest);
    }

    boolean isMajority(long members) {
        return 2 * members > size();
    }

    @Override
    public String toString() {
        return addresses.entrySet().stream().map(Object::toString).collect(Collectors.joining(","));
    }

    static LannerException invalid(String text) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, text + ".");
    }
}
