package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.name.QueueName;
import java.util.EnumSet;
import java.util.Set;

/**
 * One entry of an access list. A denial beats any allowance.
 *
 * @param target a queue, a pattern in which {@code *} stands for any text, or {@link #MACHINE}
 * @param account a user or a group
 */
public record Grant(String target, String account, Set<Right> allowed, Set<Right> denied) {
    /** The queue manager itself, with its dead-letter queues and its journal. */
    public static final String MACHINE = "system$";

    static Grant read(Decoder in) {
        return new Grant(in.text(), in.text(), Right.setOf(in.count()), Right.setOf(in.count()));
    }

    void write(Encoder out) {
        out.text(target).text(account).number(Right.bitsOf(allowed)).number(Right.bitsOf(denied));
    }

    /** The rights that mean something on a target. */
    public static Set<Right> possibleOn(String target) {
        if (QueueName.foldCase(target).equals(MACHINE)) {
            return EnumSet.complementOf(EnumSet.of(Right.SEND, Right.DELETE));
        }
        return EnumSet.complementOf(
                target.indexOf('*') >= 0 ? EnumSet.of(Right.RECOVER) : EnumSet.of(Right.RECOVER, Right.CREATE));
    }
}
