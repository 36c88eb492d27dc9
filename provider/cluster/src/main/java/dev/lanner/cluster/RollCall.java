package dev.lanner.cluster;

import dev.lanner.cluster.link.Address;
import dev.lanner.cluster.link.Ask;
import dev.lanner.cluster.link.Calls;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;

/**
 * What the other members on a list say of themselves, by the names that the list gives them.
 *
 * @param silences why each of the rest has not answered
 */
record RollCall(SortedMap<String, Greeting> greetings, SortedMap<String, String> silences) {
    /** Asks them all at once, so that one which is away holds up no other. */
    static RollCall of(MemberList others, Calls calls) {
        var roll = new RollCall(new ConcurrentSkipListMap<>(), new ConcurrentSkipListMap<>());
        others.addresses().entrySet().stream()
                .map(member -> CompletableFuture.runAsync(
                        () -> roll.ask(member.getKey(), member.getValue(), calls),
                        work -> new Thread(work, "lanner-cluster-greeting").start()))
                .toList()
                .forEach(CompletableFuture::join);
        return roll;
    }

    private void ask(String name, Address address, Calls calls) {
        try {
            greetings.put(name, Greeting.read(calls.call(address, Ask.GREETING, new byte[0])));
        } catch (IOException failure) {
            silences.put(name, "%s at %s: %s".formatted(name, address, failure.getMessage()));
        }
    }

    List<Greeting> where(Predicate<Greeting> condition) {
        return greetings.values().stream().filter(condition).toList();
    }

    List<Greeting> fellowsOf(MemberFile own) {
        return where(other -> own.cluster().equals(other.cluster()));
    }

    String describeSilences() {
        return String.join("; ", silences.values());
    }
}
