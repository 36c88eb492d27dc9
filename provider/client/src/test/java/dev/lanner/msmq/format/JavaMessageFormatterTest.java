package dev.lanner.msmq.format;

import static dev.lanner.msmq.format.Samples.ID;
import static dev.lanner.msmq.format.Samples.LINE;
import static dev.lanner.msmq.format.Samples.TIME;
import static dev.lanner.msmq.format.Samples.assertRefused;
import static dev.lanner.msmq.format.Samples.hex;
import static dev.lanner.msmq.format.Samples.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.util.List;
import org.junit.jupiter.api.Test;

class JavaMessageFormatterTest {
    record Ticket(int seat) implements Serializable {}

    private final MessageFormatter plain = new JavaMessageFormatter();

    @Test
    void readsPlainValuesAndNullByDefault() {
        assertThat(plain.read(plain.write(List.of(ID, TIME)), Object.class)).isEqualTo(List.of(ID, TIME));
        assertThat(plain.read(plain.write(null), Object.class)).isNull();
    }

    @Test
    void readsOtherClassesOnlyOnceAllowed() {
        FormattedBody body = plain.write(new Ticket(7));

        assertRefused(
                () -> plain.read(body, Ticket.class), "Ticket is not allowed", "JavaMessageFormatter's constructor");
        assertThat(new JavaMessageFormatter("dev.lanner.msmq.format.*").read(body, Ticket.class))
                .isEqualTo(new Ticket(7));
    }

    @Test
    void refusesBadPatternsValuesAndBodies() {
        assertThatThrownBy(() -> new JavaMessageFormatter("a b")).isInstanceOf(IllegalArgumentException.class);
        assertRefused(() -> plain.write(LINE), "not Serializable");
        assertThat(plain.canRead(text("<int>1</int>"))).isFalse();
        assertRefused(() -> plain.read(text("<int>1</int>"), Object.class), "not a serialized Java object");
        assertRefused(() -> plain.read(hex(0, "aced0005"), Object.class), "could not be deserialized");
    }
}
