package dev.lanner.manager.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InputGateTest {
    private final InputGate gate = new InputGate(200);
    private final List<String> admitted = new ArrayList<>();

    @Test
    void sendersBeyondTheBoundGetTheirPlacesInTurn() {
        InputGate.Sender first = ask("first");
        InputGate.Sender second = ask("second");
        assertThat(gate.isBusy()).isFalse();
        InputGate.Sender gone = ask("gone");
        ask("last");
        assertThat(admitted).containsExactly("first", "second");
        assertThat(gate.isBusy()).isTrue();

        gate.leave(gone);
        gate.leave(first);
        gate.ask(first, 100);
        assertThat(admitted).containsExactly("first", "second", "last");

        gate.leave(second);
        assertThat(admitted).containsExactly("first", "second", "last", "first");
        assertThat(gate.isBusy()).isFalse();
    }

    private InputGate.Sender ask(String name) {
        InputGate.Sender sender = bytes -> admitted.add(name);
        gate.ask(sender, 100);
        return sender;
    }
}
