package headrace;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import headrace.pb.Config.RunMetadata;
import java.util.AbstractList;
import java.util.List;

/** What a step fetched, in the order in which it was asked for. Immutable. */
public final class Result extends AbstractList<Tensor> {
  private final List<Output> fetches;
  private final List<Tensor> values;
  private final RunMetadata metadata;
  private final Watch watched; // Null unless the step asked for it.

  Result(List<Output> fetches, List<Tensor> values, RunMetadata metadata, boolean watches) {
    if (watches && !metadata.hasWatched()) {
      throw new HeadraceException.Unimplemented(
          "The step ran, but its server cannot watch one. Only Headrace's can.", null);
    }
    this.fetches = List.copyOf(fetches);
    this.values = values;
    this.metadata = metadata;
    watched = watches ? new Watch(metadata.getWatched()) : null;
  }

  @Override
  public int size() {
    return values.size();
  }

  @Override
  public Tensor get(int index) {
    return values.get(index);
  }

  public Tensor get(Output fetched) {
    checkArgument(fetches.contains(fetched), "The step did not fetch %s", fetched);
    return get(fetches.indexOf(fetched));
  }

  /** By the name {@code op:index}, or {@code op} for the first output. */
  public Tensor get(String name) {
    checkArgument(!fetches.isEmpty(), "The step fetched nothing");
    return get(fetches.get(0).op().graph().output(name));
  }

  /** Whatever the step's options asked the server to report. */
  public RunMetadata metadata() {
    return metadata;
  }

  /** The values that the step was asked to watch. */
  public Watch watched() {
    checkState(watched != null, "The step was not asked to watch anything");
    return watched;
  }
}
