package dev.lanner.cluster.raft;

import dev.lanner.cluster.link.Address;
import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.security.SecureRandom;
import org.apache.ratis.protocol.RaftPeer;

/**
 * A member as Ratis knows it. One that has lost its disk comes back as a new voter of the same name, because it has
 * forgotten its votes and what it has confirmed.
 *
 * @param id the name, a tilde and a random number
 */
public record Voter(String id, Address address) {
    public static Voter fresh(String name, Address address) {
        return new Voter(name + "~" + Long.toHexString(new SecureRandom().nextLong()), address);
    }

    public static Voter read(Decoder in) {
        return new Voter(in.text(), Address.parse(in.text()));
    }

    static Voter of(RaftPeer peer) {
        return new Voter(peer.getId().toString(), Address.parse(peer.getAddress()));
    }

    public static String nameIn(String id) {
        return id.substring(0, id.indexOf('~'));
    }

    public String name() {
        return nameIn(id);
    }

    public void write(Encoder out) {
        out.text(id).text(address.toString());
    }

    RaftPeer toPeer() {
        return RaftPeer.newBuilder().setId(id).setAddress(address.toString()).build();
    }
}
