package dev.lanner.faults.processes;

import java.io.IOException;

/** Drops packets without a word, as a broken network does. It needs root, ip and nft. */
final class Firewall {
    /** Takes over a network namespace that has just been made, and refuses any other. */
    Firewall() throws IOException, InterruptedException {
        String inUse = Shell.run("ip", "-oneline", "link", "show", "up");
        if (!inUse.isBlank()) {
            throw new IllegalStateException("This network namespace is in use, so it was left alone: " + inUse);
        }
        Shell.run("ip", "link", "set", "lo", "up");
        Shell.run("nft", "add table ip faults; add chain ip faults cuts { type filter hook input priority 0; }");
    }

    /** What is already on its way in the other direction still arrives, and is never acknowledged. */
    void dropPackets(Member from, Member to) throws IOException, InterruptedException {
        drop("ip saddr %s ip daddr %s".formatted(from.host, to.host));
    }

    /** Calls in the other direction are still made and answered. */
    void dropCalls(Member from, Member to) throws IOException, InterruptedException {
        drop("ip saddr %s ip daddr %s tcp dport %d".formatted(from.host, to.host, to.memberPort));
    }

    void cut(Member one, Member other) throws IOException, InterruptedException {
        drop("ip saddr { %1$s, %2$s } ip daddr { %1$s, %2$s }".formatted(one.host, other.host));
    }

    void cutFromClients(Member member) throws IOException, InterruptedException {
        drop("tcp dport " + member.clientPort);
        drop("tcp sport " + member.clientPort);
    }

    void heal() throws IOException, InterruptedException {
        Shell.run("nft", "flush chain ip faults cuts");
    }

    private static void drop(String match) throws IOException, InterruptedException {
        Shell.run("nft", "add rule ip faults cuts " + match + " drop");
    }
}
