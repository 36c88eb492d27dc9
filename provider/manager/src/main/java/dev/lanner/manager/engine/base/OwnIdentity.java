package dev.lanner.manager.engine.base;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.name.QueueName;
import dev.lanner.manager.store.Contents;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** Who this queue manager is to others. */
public final class OwnIdentity {
    public static final int FORMER_MAX = 16;

    private final Supplier<String> machineName;
    private final Item item;
    private final List<UUID> former = new ArrayList<>();
    private UUID id;
    private String given = "";
    private boolean online = true;
    private long renewedAt;

    public OwnIdentity(Recorder recorder, Contents contents, Supplier<String> machineName) {
        this.machineName = machineName;
        id = contents.identity();
        item = new Item(recorder, Item.Kind.IDENTITY, this::write);
        for (Item.Saved saved : Item.Kind.IDENTITY.in(contents)) {
            item.succeed(saved);
            Decoder in = saved.fields();
            id = in.uuid();
            former.addAll(in.list(Decoder::uuid));
            given = in.text();
            online = in.bool();
            renewedAt = in.number();
        }
    }

    public UUID id() {
        return id;
    }

    public List<UUID> former() {
        return List.copyOf(former);
    }

    /** The one that it was given, or else its computer's. */
    public String name() {
        return given.isEmpty() ? machineName.get() : given;
    }

    public boolean wasGiven(String name) {
        return given.equals(name);
    }

    /** Apart from {@link #wasGiven}, because looking up the computer's name can take seconds. */
    public boolean isComputer(String host) {
        String own = QueueName.foldCase(machineName.get());
        return host.equals(own) || own.startsWith(host + ".");
    }

    public boolean isOnline() {
        return online;
    }

    /** The sequence number of the first message that arrived under the present id. */
    public long renewedAt() {
        return renewedAt;
    }

    public void setName(String name) {
        given = name;
        item.save();
    }

    public void setOnline(boolean value) {
        online = value;
        item.save();
    }

    public void renew(UUID next, long sequence) {
        if (former.size() == FORMER_MAX) {
            former.remove(0);
        }
        former.add(id);
        id = next;
        renewedAt = sequence;
        item.save();
    }

    private void write(Encoder out) {
        out.uuid(id)
                .list(former, (each, to) -> to.uuid(each))
                .text(given)
                .bool(online)
                .number(renewedAt);
    }
}
