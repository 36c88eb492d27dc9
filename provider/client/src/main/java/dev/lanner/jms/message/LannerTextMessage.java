package dev.lanner.jms.message;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Utf8;
import jakarta.jms.JMSException;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

final class LannerTextMessage extends LannerMessage implements TextMessage {
    /** Holds a received body until it is used. */
    private @Nullable MessageView unread;

    private @Nullable String text;

    LannerTextMessage(@Nullable String text) {
        this.text = text;
    }

    @Override
    public @Nullable String getText() throws JMSException {
        if (unread != null) {
            try {
                text = unread.textBody();
            } catch (LannerException e) {
                throw Failures.format(e);
            }
            unread = null;
        }
        return text;
    }

    @Override
    public void setText(@Nullable String text) throws JMSException {
        checkBodyWritable();
        this.text = text;
    }

    @Override
    BodyType bodyType() {
        return BodyType.TEXT;
    }

    @Override
    @Nullable
    ByteBuffer encodeBody() {
        if (unread != null) {
            return unread.body();
        }
        return text == null ? null : ByteBuffer.wrap(Utf8.encode(text));
    }

    @Override
    void receiveBody(MessageView view) {
        unread = view;
    }

    @Override
    void discardBody() {
        unread = null;
        text = null;
    }

    @Override
    boolean bodyFits(Class<?> wanted) throws JMSException {
        return wanted.isAssignableFrom(String.class) || getText() == null;
    }

    @Override
    @Nullable
    Object copyOfBody() throws JMSException {
        return getText();
    }
}
