package dev.lanner.samples.msmq;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueues;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import java.awt.Graphics;
import java.awt.GraphicsEnvironment;
import java.awt.Point;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;

/**
 * What is drawn in one window appears in the other. One uses MessageQueue and the other JMS, with express messages.
 * Without a display, it drags the mouse once in each and prints what they show.
 */
public final class Drawing {
    private static final String LEFT = "sample-drawing-left";
    private static final String RIGHT = "sample-drawing-right";

    private Drawing() {}

    public static void main(String[] args) throws InterruptedException, TimeoutException {
        String url = args.length > 0 ? args[0] : "lanner:memory:sample";
        try (var queues = new MessageQueues(url);
                var factory = new LannerConnectionFactory(url)) {
            try (MessageQueue toLeft = queues.create(LEFT);
                    MessageQueue toRight = queues.create(RIGHT);
                    JMSContext sending = factory.createContext();
                    JMSContext listening = factory.createContext()) {
                toRight.getDefaultPropertiesToSend().setRecoverable(false);
                Pad left = new Pad("MessageQueue", toRight::send);
                toLeft.listen(message -> left.arrive(String.valueOf(message.getBody())));

                JMSProducer producer = sending.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);
                Pad right = new Pad("JMS", line -> producer.send(sending.createQueue(LEFT), line));
                listening.createConsumer(listening.createQueue(RIGHT)).setMessageListener(message -> {
                    try {
                        right.arrive(message.getBody(String.class));
                    } catch (JMSException e) {
                        throw new IllegalStateException(e);
                    }
                });

                if (GraphicsEnvironment.isHeadless()) {
                    drag(left, new Point(10, 10), new Point(90, 40), right);
                    drag(right, new Point(90, 40), new Point(10, 70), left);
                } else {
                    showUntilClosed(List.of(left, right));
                }
            }
            queues.delete(LEFT);
            queues.delete(RIGHT);
        }
    }

    private static void showUntilClosed(List<Pad> pads) throws InterruptedException {
        var closed = new CountDownLatch(1);
        SwingUtilities.invokeLater(() -> pads.forEach(pad -> {
            var window = new JFrame(pad.getName());
            window.add(pad);
            window.setBounds(40 + 420 * pads.indexOf(pad), 40, 400, 400);
            window.addWindowListener(new WindowAdapter() {
                @Override
                public void windowClosing(WindowEvent event) {
                    Arrays.stream(JFrame.getFrames()).forEach(frame -> frame.dispose());
                    closed.countDown();
                }
            });
            window.setVisible(true);
        }));
        closed.await();
    }

    private static void drag(Pad pad, Point from, Point to, Pad other) throws InterruptedException, TimeoutException {
        SwingUtilities.invokeLater(() -> {
            pad.dispatchEvent(new MouseEvent(pad, MouseEvent.MOUSE_PRESSED, 0, 0, from.x, from.y, 1, false));
            pad.dispatchEvent(new MouseEvent(pad, MouseEvent.MOUSE_DRAGGED, 0, 0, to.x, to.y, 1, false));
        });
        if (!other.arrivals.tryAcquire(10, TimeUnit.SECONDS)) {
            throw new TimeoutException("The line did not arrive within 10 s.");
        }
        System.out.println(other.getName() + ": shows " + other.lines);
    }

    /** A surface to draw on. A line is the text {@code x1 y1 x2 y2}. */
    private static final class Pad extends JComponent {
        private final List<String> lines = new CopyOnWriteArrayList<>();
        private final Semaphore arrivals = new Semaphore(0);
        private Point pen = new Point();

        Pad(String name, Consumer<String> send) {
            setName(name);
            var mouse = new MouseAdapter() {
                @Override
                public void mousePressed(MouseEvent event) {
                    pen = event.getPoint();
                }

                @Override
                public void mouseDragged(MouseEvent event) {
                    String line = pen.x + " " + pen.y + " " + event.getX() + " " + event.getY();
                    pen = event.getPoint();
                    draw(line);
                    send.accept(line);
                }
            };
            addMouseListener(mouse);
            addMouseMotionListener(mouse);
        }

        void arrive(String line) {
            draw(line);
            arrivals.release();
        }

        private void draw(String line) {
            lines.add(line);
            repaint();
        }

        @Override
        protected void paintComponent(Graphics graphics) {
            for (String line : lines) {
                int[] ends = Arrays.stream(line.split(" "))
                        .mapToInt(Integer::parseInt)
                        .toArray();
                graphics.drawLine(ends[0], ends[1], ends[2], ends[3]);
            }
        }
    }
}
