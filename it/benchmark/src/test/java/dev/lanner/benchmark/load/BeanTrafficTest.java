package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.Message;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BeanTrafficTest {
    private static final int BATCH_SIZE = 100;

    @Test
    void aLostMessageFailsTheRun() {
        assertThatThrownBy(() -> runWithCopiesOfTheFirst(0))
                .hasMessageMatching("1 of \\d+ messages never arrived, starting with message 0.");
    }

    @Test
    void aDoubledMessageFailsTheRun() {
        assertThatThrownBy(() -> runWithCopiesOfTheFirst(2)).hasMessage("Message 0 arrived twice.");
    }

    private static void runWithCopiesOfTheFirst(int copies) throws Exception {
        var traffic = new BeanTraffic(Row.parse("patience-ms=1500").with(BATCH, BATCH_SIZE));
        traffic.run(first -> IntStream.range(first, first + BATCH_SIZE)
                .forEach(number -> Collections.nCopies(number == 0 ? copies : 1, message(number))
                        .forEach(traffic::arrive)));
    }

    private static Message message(int number) {
        return (Message) Proxy.newProxyInstance(
                BeanTrafficTest.class.getClassLoader(),
                new Class<?>[] {Message.class},
                (proxy, method, arguments) -> new Body(Integer.BYTES).numbered(number));
    }
}
