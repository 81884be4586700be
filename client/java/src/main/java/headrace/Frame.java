package headrace;

/**
 * One iteration of a loop.
 *
 * @param name the loop's {@code frame_name}
 * @param iteration counted from 0
 * @param parent the iteration of the enclosing loop, or {@link #OUTER}
 */
public record Frame(String name, long iteration, Frame parent) {
  /** Where values that are in no loop are. Its parent is null. */
  public static final Frame OUTER = new Frame("", 0, null);

  /** An iteration of a loop directly within this frame. */
  public Frame child(String name, long iteration) {
    return new Frame(name, iteration, this);
  }
}
