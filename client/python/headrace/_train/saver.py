"""Checkpoints in TensorFlow's format.

The session's master reads and writes the tensors. This process keeps the `checkpoint` file that
lists them and deletes old ones, so the two need the same view of the folder.
"""

import glob
import os
import threading
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path

from google.protobuf import text_format

from headrace import errors, raw_ops
from headrace._core import dtypes, protos
from headrace._core.nodes import Operand
from headrace._core.scopes import get_default_graph, name_scope, outside_control_flow
from headrace._ops.control import group
from headrace._ops.variables import Variable, global_variables
from headrace._session.session import Session

__all__ = ["Saver", "get_checkpoint_state", "latest_checkpoint"]

PathLike = str | os.PathLike[str]
_State = protos.message_class("CheckpointState")


def get_checkpoint_state(
    checkpoint_dir: PathLike, latest_filename: str | None = None
) -> protos.Message | None:
    """The folder's `model_checkpoint_path` and `all_model_checkpoint_paths`, if it lists any."""
    folder = Path(checkpoint_dir)
    file = folder / (latest_filename or "checkpoint")
    try:
        state = text_format.Parse(file.read_text("utf-8"), _State(), allow_unknown_field=True)
    except FileNotFoundError:
        return None
    except (text_format.ParseError, UnicodeDecodeError) as error:
        raise errors.DataLossError(
            None, None, f"{file} is not a list of checkpoints: {error}"
        ) from None
    if not state.model_checkpoint_path:
        return None
    state.model_checkpoint_path = str(folder / state.model_checkpoint_path)
    state.all_model_checkpoint_paths[:] = [
        str(folder / p) for p in state.all_model_checkpoint_paths
    ]
    return state


def latest_checkpoint(checkpoint_dir: PathLike, latest_filename: str | None = None) -> str | None:
    """The prefix of the folder's newest checkpoint, if there is one."""
    state = get_checkpoint_state(checkpoint_dir, latest_filename)
    exists = state is not None and Path(f"{state.model_checkpoint_path}.index").exists()
    return str(state.model_checkpoint_path) if state is not None and exists else None


def _write_state(file: Path, prefixes: list[Path]) -> None:
    """Atomically. Names are relative where they can be, so that the folder can be moved."""
    names = [p.name if p.parent == file.parent else str(p.absolute()) for p in prefixes]
    state = _State(model_checkpoint_path=names[-1], all_model_checkpoint_paths=names)
    temporary = file.with_name(f"{file.name}.{uuid.uuid4().hex}")
    temporary.write_text(text_format.MessageToString(state), "utf-8")
    temporary.replace(file)


def _delete(prefix: Path) -> None:
    for ending in ".index", ".data-?????-of-?????":
        for file in prefix.parent.glob(glob.escape(prefix.name) + ending):
            file.unlink(missing_ok=True)


class Saver:
    """Saves and restores `var_list`, or all global variables, by name or by a dict's keys."""

    def __init__(
        self,
        var_list: Sequence[Variable] | Mapping[str, Variable] | None = None,
        *,
        max_to_keep: int | None = 5,
        name: str | None = None,
    ) -> None:
        given = global_variables() if var_list is None else var_list
        named = given if isinstance(given, Mapping) else {v.op.name: v for v in given}
        if not named:
            raise ValueError("There are no variables to save")
        if not all(isinstance(variable, Variable) for variable in named.values()):
            raise TypeError(f"A Saver takes only variables, not all of {list(named.values())}")
        self._max_to_keep = max_to_keep
        self._kept: list[Path] = []
        self._lock = threading.Lock()
        keys = sorted(named)
        variables, slices = [named[key] for key in keys], [""] * len(keys)
        with (
            name_scope(name, "save", variables),
            outside_control_flow(graph := get_default_graph()),
            graph.device(None),
        ):
            self._prefix = raw_ops.Placeholder(dtypes.string, [], "filename")
            self._save = raw_ops.SaveV2(self._prefix, keys, slices, variables)
            values = raw_ops.RestoreV2(self._prefix, keys, slices, [v.dtype for v in variables])
            pairs = zip(variables, values, strict=True)
            assignments = [
                raw_ops.AssignVariableOp(v.handle, raw_ops.EnsureShape(x, v.shape))
                for v, x in pairs
            ]
            self._restore = group(assignments, name="restore_all")

    @property
    def last_checkpoints(self) -> list[str]:
        """The prefixes that this Saver has written and kept, oldest first."""
        return [str(prefix) for prefix in self._kept]

    def save(
        self,
        sess: Session,
        save_path: PathLike,
        global_step: Operand | int | None = None,
        latest_filename: str | None = None,
        *,
        write_meta_graph: bool = True,
        write_state: bool = True,
    ) -> str:
        """Writes a checkpoint and returns its prefix. No MetaGraph is ever written."""
        step = sess.run(global_step) if isinstance(global_step, Operand) else global_step
        name = os.fspath(save_path) + ("" if step is None else f"-{int(step)}")
        prefix = Path(name)
        state_file = prefix.parent / (latest_filename or "checkpoint")
        if name.endswith("/") or prefix == state_file:
            raise ValueError(
                f"'{name}' cannot be a checkpoint's prefix: use one like 'folder/model'"
            )
        prefix.parent.mkdir(parents=True, exist_ok=True)
        sess.run(self._save, {self._prefix: str(prefix.absolute())})
        if write_state:
            with self._lock:
                written = [old for old in self._kept if old != prefix] + [prefix]
                self._kept = written[-(self._max_to_keep or 0) :]
                _write_state(state_file, self._kept)
                for old in written[: -len(self._kept)]:
                    _delete(old)
        return name

    def restore(self, sess: Session, save_path: PathLike | None) -> None:
        """Sets the variables, which need not have been initialized."""
        if save_path is None:
            raise ValueError("There is no checkpoint to restore: save_path is None")
        sess.run(self._restore, {self._prefix: str(Path(save_path).absolute())})
