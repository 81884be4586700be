package headrace;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Lays operations out as a table. */
final class GraphSummary {
  private static final List<String> HEADINGS = List.of("Name", "Op", "Outputs", "Device", "Inputs");

  private GraphSummary() {}

  static String of(List<Operation> operations) {
    List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
    for (Operation op : operations) {
      String outputs = op.outputs()
                           .stream()
                           .map(output -> output.dataType() + " " + output.shape())
                           .collect(Collectors.joining(", "));
      rows.add(List.of(
          op.name(), op.type(), outputs, op.device(), String.join(", ", op.def().getInputList())));
    }
    int[] widths = new int[HEADINGS.size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        line.append(Strings.padEnd(row.get(column), widths[column] + 2, ' '));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.append("Operations: ").append(operations.size()).append('\n').toString();
  }
}
