package dev.lanner.benchmark.load;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Message;
import java.lang.reflect.Proxy;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BeanTrafficTest {
    private final BeanTraffic traffic = new BeanTraffic();

    @Test
    void aLostMessageFailsTheRun() {
        assertThatThrownBy(() -> runWithCopiesOfTheFirst(0))
                .hasMessageMatching("1 of \\d+ messages never arrived, starting with message 0.");
    }

    @Test
    void aDoubledMessageFailsTheRun() {
        assertThatThrownBy(() -> runWithCopiesOfTheFirst(2)).hasMessage("Message 0 arrived twice.");
    }

    private void runWithCopiesOfTheFirst(int copies) throws Exception {
        traffic.run(
                first -> IntStream.range(first, first + Style.BATCH)
                        .forEach(number -> deliver(number, number == 0 ? copies : 1)),
                new Timing(0, 1, 1));
    }

    private void deliver(int number, int copies) {
        var message = (Message) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Message.class},
                (proxy, method, arguments) -> new Body(Integer.BYTES).numbered(number));
        for (int i = 0; i < copies; i++) {
            traffic.arrive(message);
        }
    }
}
