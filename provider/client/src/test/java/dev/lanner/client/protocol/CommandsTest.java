package dev.lanner.client.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommandsTest {
    @Test
    void expressSendHasAnUnknownOutcomeWhenARunningQueueManagerHasForgottenItsClient() {
        var commands = new Commands(1, new RequestOutbox());
        var send = new Call(Call.Kind.EXPRESS_SEND, new SessionOperation.Send("q", Use.SEND, 0, 1, new byte[1], ""), 0);
        commands.submit(send, true, RequestOutbox.SOON, 0);

        commands.resume(new Resumption(true, true, true, Map.of()), 0);

        assertThat(send.failure()).isNotNull().extracting(LannerException::code).isEqualTo(ErrorCode.OUTCOME_UNKNOWN);
    }
}
