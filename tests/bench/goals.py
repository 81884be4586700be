"""The rows of the main table, and the ratio to TensorFlow's server that each should reach."""

GOALS = {
    "start": 25,
    "idle_memory": 8,
    "null_step": 1.25,
    "chain": 5,
    "loop": 25,
    "loop_two_tasks": 12,
    "ps_step": 8,
    "transfer": 4,
    "feed_fetch": 1.8,
    "extend": 20,
    "train_mlp": 2,
    "train_embedding": 3,
    "input_pipeline": 12,
    "resnet50": 1.2,
    "mobilenet_v2": 2,
    "transformer": 2.5,
    "lstm": 2.5,
}
