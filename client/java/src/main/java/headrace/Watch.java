package headrace;

import com.google.common.collect.Lists;
import headrace.pb.Config.FramePosition;
import headrace.pb.Config.WatchResult;
import headrace.pb.Config.WatchedOutput;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The values that watched operations computed in one step, on any task. Immutable. A branch that
 * was not taken has none. An Enter's value is in its loop, and an Exit's outside it.
 */
public final class Watch {
  /** Names one value: which output of which operation, in which iteration. */
  public record Key(String node, int output, Frame frame) {}

  private final Map<Key, Tensor> values = new LinkedHashMap<>();
  private final Map<String, String> devices = new HashMap<>();
  private final boolean truncated;

  Watch(WatchResult result) {
    for (WatchedOutput output : result.getOutputsList()) {
      Frame frame = Frame.OUTER;
      for (FramePosition position : Lists.reverse(output.getFramesList())) {
        frame = frame.child(position.getFrame(), position.getIteration());
      }
      values.put(new Key(output.getNode(), output.getOutput(), frame),
          Tensor.fromProto(output.getTensor()));
      devices.put(output.getNode(), output.getDevice());
    }
    truncated = result.getTruncated();
  }

  public Map<Key, Tensor> values() {
    return Collections.unmodifiableMap(values);
  }

  /**
   * The value of {@code op:index}, or {@code op} for its first output, or null if there is none.
   */
  public Tensor get(String name, Frame frame) {
    TensorName parsed = TensorName.parse(name);
    return values.get(new Key(parsed.operation(), parsed.index(), frame));
  }

  /** The same for a tensor in no loop. */
  public Tensor get(String name) {
    return get(name, Frame.OUTER);
  }

  /** The device on which an operation ran, or null if it has no value here. */
  public String device(String node) {
    return devices.get(node);
  }

  /** Whether values were left out to stay within the limit. */
  public boolean truncated() {
    return truncated;
  }
}
