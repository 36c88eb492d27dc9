package dev.lanner.benchmark.report;

import java.util.List;
import java.util.Locale;

/** An SVG picture with a bar for each ratio. Bars start at 1x, on a logarithmic scale. */
final class Chart {
    private static final int LINE_HEIGHT = 15;
    private static final int TOP = 24;
    private static final int EVEN_X = 340;
    private static final int DOUBLING_WIDTH = 60;
    private static final double LEAST = 0.25;
    private static final double MOST = 32;

    private Chart() {}

    static String svg(List<Comparison> comparisons) {
        List<Comparison> shown =
                comparisons.stream().filter(each -> each.ratio().isPresent()).toList();
        int height = TOP + LINE_HEIGHT * shown.size();
        var svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" width="700" height="%s" font-family="sans-serif" font-size="11">
                <rect width="100%%" height="100%%" fill="white"/>
                """.formatted(height));
        for (double ratio : List.of(0.5, 1.0, 2.0, 5.0, 10.0)) {
            svg.append("""
                    <path d="M%s 18V%s" stroke="#bbb"/><text x="%1$s" y="13" text-anchor="middle">%3$sx</text>
                    """.formatted(x(ratio), height, ratio));
        }
        for (int i = 0; i < shown.size(); i++) {
            svg.append(bar(shown.get(i), TOP + i * LINE_HEIGHT));
        }
        return svg.append("</svg>\n").toString();
    }

    private static String bar(Comparison comparison, int y) {
        double ratio = comparison.ratio().orElseThrow();
        String colour = comparison.verdict().filter(Verdict::met).isPresent() ? "#0072b2" : "#e69f00";
        return String.format(
                Locale.ROOT,
                """
                <g transform="translate(0 %d)"><text x="210" y="10" text-anchor="end">%s</text>\
                <path d="M%d 6H%d" stroke="%s" stroke-width="11"/><text x="%d" y="10">%.2fx</text></g>
                """,
                y,
                comparison.title(),
                EVEN_X,
                x(ratio),
                colour,
                Math.max(EVEN_X, x(ratio)) + 4,
                ratio);
    }

    private static int x(double ratio) {
        double doublings = Math.log(Math.max(LEAST, Math.min(MOST, ratio))) / Math.log(2);
        return EVEN_X + (int) Math.round(DOUBLING_WIDTH * doublings);
    }
}
