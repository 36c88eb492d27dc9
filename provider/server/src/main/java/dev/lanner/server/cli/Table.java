package dev.lanner.server.cli;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Columns that are as wide as their widest cell. Numbers go to the right, and a cell stays on its line. */
public final class Table {
    private static final String GAP = "  ";

    private Table() {}

    public static String of(List<String> headings, Stream<List<?>> cells) {
        return layOut(Stream.concat(Stream.of(headings), cells).toList(), true);
    }

    /** A line for each heading, but not for those whose value is empty. */
    public static String details(Map<String, Object> lines) {
        return layOut(
                lines.entrySet().stream()
                        .filter(line -> !line.getValue().equals(""))
                        .<List<?>>map(line -> List.of(line.getKey(), line.getValue()))
                        .toList(),
                false);
    }

    private static String layOut(List<List<?>> rows, boolean alignsNumbers) {
        int columns = rows.get(0).size();
        int[] widths = new int[columns];
        boolean[] right = new boolean[columns];
        String[][] texts = new String[rows.size()][columns];
        for (int row = 0; row < texts.length; row++) {
            for (int column = 0; column < columns; column++) {
                Object cell = rows.get(row).get(column);
                texts[row][column] = Terminal.oneLine(cell.toString());
                widths[column] = Math.max(widths[column], width(texts[row][column]));
                right[column] |= alignsNumbers && cell instanceof Number;
            }
        }
        return Stream.of(texts).map(row -> line(row, widths, right)).collect(Collectors.joining("\n"));
    }

    private static String line(String[] cells, int[] widths, boolean[] right) {
        var line = new StringBuilder();
        for (int column = 0; column < cells.length; column++) {
            String padding = " ".repeat(widths[column] - width(cells[column]));
            line.append(right[column] ? padding : "")
                    .append(cells[column])
                    .append(right[column] ? "" : padding)
                    .append(GAP);
        }
        return line.toString().stripTrailing();
    }

    /** In a terminal's columns. */
    private static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            width += character < 0x300 ? 1 : width(character);
            at += Character.charCount(character);
        }
        return width;
    }

    private static int width(int character) {
        int type = Character.getType(character);
        if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean eastAsian = (character >= 0x2E80 && character <= 0xA4CF)
                || (character >= 0xAC00 && character <= 0xD7A3)
                || (character >= 0xFF01 && character <= 0xFF60);
        boolean emoji = character >= 0x1F300 && character <= 0x1FAFF;
        return eastAsian || emoji || Character.isIdeographic(character) ? 2 : 1;
    }
}
