package dev.lanner.samples.msmq;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueues;
import dev.lanner.msmq.format.FormattedBody;
import dev.lanner.msmq.format.XmlMessageFormatter;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import javax.imageio.ImageIO;

/** An object and an image as bodies. */
public final class Bodies {
    private static final String QUEUE = "sample-bodies";
    private static final Duration WAIT = Duration.ofSeconds(10);
    private static final Order ORDER = new Order(7, List.of("tea", "scone"));

    public record Order(int number, List<String> items) {}

    private Bodies() {}

    public static void main(String[] args) throws IOException {
        String url = args.length > 0 ? args[0] : "lanner:memory:sample";
        try (var queues = new MessageQueues(url);
                var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            withMessageQueue(queues.create(QUEUE));
            withJms(context);
            queues.delete(QUEUE);
        }
    }

    private static void withMessageQueue(MessageQueue queue) throws IOException {
        queue.send(ORDER); // As the XML that .NET's default formatter writes.
        System.out.println("MessageQueue: " + queue.receive(WAIT).getBody(Order.class));

        Message picture = new Message();
        picture.setBodyStream(new ByteArrayInputStream(png()));
        queue.send(picture, "Logo");
        System.out.println("MessageQueue: " + describe(queue.receive(WAIT).getBodyStream()));
    }

    private static void withJms(JMSContext context) throws IOException {
        Queue queue = context.createQueue(QUEUE);
        try (JMSConsumer consumer = context.createConsumer(queue)) {
            var xml = new XmlMessageFormatter(Order.class);
            context.createProducer().send(queue, xml.write(ORDER).bytes());
            var body = new FormattedBody(0, consumer.receiveBody(byte[].class, WAIT.toMillis()));
            System.out.println("JMS: " + xml.read(body, Order.class));

            context.createProducer().send(queue, png());
            byte[] picture = consumer.receiveBody(byte[].class, WAIT.toMillis());
            System.out.println("JMS: " + describe(new ByteArrayInputStream(picture)));
        }
    }

    private static byte[] png() throws IOException {
        var image = new BufferedImage(64, 48, BufferedImage.TYPE_INT_RGB);
        image.setRGB(32, 24, 0xFF8800);
        var bytes = new ByteArrayOutputStream();
        ImageIO.write(image, "png", bytes);
        return bytes.toByteArray();
    }

    private static String describe(InputStream png) throws IOException {
        BufferedImage image = ImageIO.read(png);
        return "%d x %d image, #%06X in the middle"
                .formatted(image.getWidth(), image.getHeight(), image.getRGB(32, 24) & 0xFFFFFF);
    }
}
