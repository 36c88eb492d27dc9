package dev.lanner.samples.bookshops;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A day's trade in three shops, whose lines to the head office fail at noon. Its files are deleted at the end. */
public final class Bookshops {
    private static final int SALES_IN_HALF_A_DAY = 10;

    private Bookshops() {}

    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory("bookshops");
        boolean matches;
        try (var office = new HeadOffice(folder.resolve("hq"));
                var lines = new Lines(office.port());
                var north = new Shop("north", folder, lines.url());
                var south = new Shop("south", folder, lines.url());
                var west = new Shop("west", folder, lines.url())) {
            matches = trade(List.of(north, south, west), lines, office);
        } finally {
            delete(folder);
        }
        System.out.println(matches ? "The totals match." : "The totals differ.");
        System.exit(matches ? 0 : 1);
    }

    private static boolean trade(List<Shop> shops, Lines lines, HeadOffice office) throws Exception {
        for (Shop shop : shops) {
            shop.sell(SALES_IN_HALF_A_DAY);
            shop.awaitConfirmations(1);
        }
        lines.down();
        System.out.println("The lines are down. The shops go on selling.");
        for (Shop shop : shops) {
            shop.sell(SALES_IN_HALF_A_DAY);
            System.out.printf("%s: %d sales, %d confirmed%n", shop.name(), shop.sales(), shop.confirmations());
        }

        lines.up();
        System.out.println("The lines are back.");
        boolean matches = true;
        for (Shop shop : shops) {
            shop.awaitConfirmations(shop.sales());
            long booked = office.booked(shop.name());
            System.out.printf(
                    "%s: sold %d, booked %d, confirmed %d%n", shop.name(), shop.sold(), booked, shop.confirmed());
            matches &= booked == shop.sold() && shop.confirmed() == shop.sold();
        }
        return matches;
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
