package dev.lanner.benchmark.provider;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The brokers of a replicated row: three members of Lanner's, or Artemis's primary and backup. */
public record Replicas(Site site) {
    private static final int MEMBERS = 3;

    /** Each member has one for clients and one for the others. */
    static final int PORTS = 2 * MEMBERS;

    public List<Site> sites() {
        return IntStream.range(0, site.provider() == Provider.LANNER ? MEMBERS : 2)
                .mapToObj(index -> new Site(
                        site.provider(), site.folder().resolve(name(index)), port(index), 0, 0, 0, site.replicaPorts()))
                .toList();
    }

    /** What makes Lanner's server at this site a member. */
    public List<String> memberOptions() {
        String members = IntStream.range(0, MEMBERS)
                .mapToObj(index -> name(index) + "=" + hostAndPort(MEMBERS + index))
                .collect(Collectors.joining(","));
        String key = site.folder().resolveSibling("cluster.pem").toString();
        return List.of("--node", name(ownIndex()), "--cluster", members, "--cluster-key", key);
    }

    String memberHosts() {
        return IntStream.range(0, MEMBERS).mapToObj(this::hostAndPort).collect(Collectors.joining(","));
    }

    Address primary() {
        return new Address(port(0), null);
    }

    Address backup() {
        return new Address(port(1), null);
    }

    boolean isPrimary() {
        return ownIndex() == 0;
    }

    private int ownIndex() {
        return site.replicaPorts().indexOf(site.port());
    }

    private int port(int index) {
        return site.replicaPorts().get(index);
    }

    private String hostAndPort(int index) {
        return new Address(port(index), null).hostAndPort();
    }

    private static String name(int index) {
        return "member-" + index;
    }
}
