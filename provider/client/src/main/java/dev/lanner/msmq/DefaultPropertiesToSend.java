package dev.lanner.msmq;

import dev.lanner.msmq.MessagePropertyFilter.Property;
import java.util.function.UnaryOperator;

/**
 * The properties of whatever a queue object sends that is not itself a {@link Message}.
 *
 * <pre>{@code
 * queue.getDefaultPropertiesToSend().setPriority(MessagePriority.HIGH);
 * queue.send("Two teas");
 * }</pre>
 */
public final class DefaultPropertiesToSend extends CarriedProperties {
    private volatile Headers headers = Headers.DEFAULT;

    @Override
    Headers headers() {
        return headers;
    }

    @Override
    Headers headers(Property wanted) {
        return headers;
    }

    @Override
    synchronized void change(UnaryOperator<Headers> change) {
        headers = change.apply(headers);
    }
}
