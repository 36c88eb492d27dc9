package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.require;
import static dev.lanner.fuzz.Oracles.same;
import static dev.lanner.fuzz.Oracles.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.QueuedMessage;
import java.util.List;

/** Any text as a selector. One that parses must evaluate, obey the laws of logic, and not mislead an index. */
final class SelectorSyntax implements Target {
    static final QueuedMessage MESSAGE = Valid.queued(Valid.message(Valid.properties(), BodyType.NONE, null));

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                "i = 7 AND (s LIKE 'a!_%' ESCAPE '!' OR NOT t)",
                "s NOT IN ('it''s', 'b') OR n IS NOT NULL",
                "-i * 0x1F / 017 + 1_000L NOT BETWEEN 7E3 AND .5f - 0b1 + 0x1p3d",
                "JMSCorrelationID = 'c' and JMSType <> 'x' and JMSPriority >= 4 and JMSDeliveryMode = 'PERSISTENT'",
                "JMSMessageID = '" + Valid.ID + "' AND JMSTimestamp < 2000",
                "JMS_Lanner_LookupId = 5 AND JMSXDeliveryCount <= 2 AND t = TRUE AND d = 0");
    }

    @Override
    public boolean check(byte[] input) {
        String text = new String(input, UTF_8);
        Selector selector = unlessRefused(() -> Selector.parse(text), ErrorCode.INVALID_SELECTOR);
        if (selector == null) {
            return false;
        }
        boolean matches = matches(selector);
        boolean nestsFurther =
                text.chars().filter(each -> "(+-Nn".indexOf(each) >= 0).count() < Selector.NESTING_MAX - 3;
        if (!selector.selectsAll() && nestsFurther) {
            same(matches(Selector.parse("NOT NOT (" + text + ") AND TRUE")), matches);
            require(!matches || !matches(Selector.parse("NOT (" + text + ")")), "It is both true and false");
        }
        return true;
    }

    /** Also checks that an index would have found a match. */
    static boolean matches(Selector selector) {
        boolean matches = selector.matches(MESSAGE);
        MessageView view = MessageView.of(MESSAGE.head());
        if (matches && selector.pin() != null) {
            same(
                    selector.pin().tag(),
                    switch (selector.pin().field()) {
                        case MESSAGE_ID -> view.idTag();
                        case CORRELATION_ID -> view.correlationTag();
                        case LOOKUP_ID -> MESSAGE.ref().lookupId();
                    });
        }
        if (matches && selector.equality() != null) {
            same(
                    selector.equality().key(),
                    Selector.keyOf(view.properties().get(selector.equality().property())));
        }
        return matches;
    }
}
