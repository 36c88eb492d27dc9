package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.List;

/** A cluster as its leader sees it. A single server has no members. */
public record ClusterStatus(List<Member> members) {
    public static final ClusterStatus NONE = new ClusterStatus(List.of());

    /** The order is on the wire. */
    public enum State {
        LEADER,
        FOLLOWER,
        /** It is copying the store, or has been added and has yet to start. */
        JOINING,
        UNREACHABLE;

        /** Whether it counts towards a majority now. */
        public boolean takesPart() {
            return this == LEADER || this == FOLLOWER;
        }
    }

    /**
     * One server.
     *
     * @param address where the other members reach it
     * @param lag how many of the leader's batches of changes it has yet to flush
     * @param fault why it cannot be reached, or empty
     */
    public record Member(String name, String address, State state, long lag, String fault) {}

    static ClusterStatus read(Decoder in) {
        return new ClusterStatus(
                in.list(each -> new Member(in.text(), in.text(), in.oneOf(State.values()), in.number(), in.text())));
    }

    void write(Encoder out) {
        out.list(
                members,
                (member, to) -> to.text(member.name)
                        .text(member.address)
                        .oneOf(member.state)
                        .number(member.lag)
                        .text(member.fault));
    }
}
