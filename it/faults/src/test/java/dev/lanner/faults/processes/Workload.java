package dev.lanner.faults.processes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.jms.LannerConnectionFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Scanner;

/** The client process: every {@link Flow} at a fixed pace. A line of input ends the sending, and its end the process. */
final class Workload {
    private Workload() {}

    public static void main(String[] arguments) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Event.WRONG.tell(thread.getName(), failure);
        });
        var shop = new LannerConnectionFactory(arguments[1]);
        var hq = new LannerConnectionFactory(arguments[2]);
        var senders = new Senders(Integer.parseInt(arguments[3]), Duration.parse(arguments[5]));
        var sending = new Workers(Duration.parse(arguments[4]));
        var receiving = new Workers(Duration.ZERO);

        senders.start(sending, shop, hq);
        new Receivers(receiving).start(shop, hq);
        sending.start("visitor", 4, () -> Visitor.visit(shop));
        var books = new Books(Path.of(arguments[0]), shop, senders);
        books.start(sending, receiving);

        var input = new Scanner(System.in, UTF_8);
        while (input.hasNextLine()) {
            input.nextLine();
            sending.finish();
            Event.FINISHED.tell();
        }
        System.exit(0);
    }
}
