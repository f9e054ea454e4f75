"""Builds a network out of ONNX operators, and runs it on ONNX Runtime."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper

Network = Callable[..., list[np.ndarray]]
"""Takes an array for each input, in the order of their making."""

_RUNTIMES_OWN = "com.microsoft"
_VERSIONS = {"": 17, _RUNTIMES_OWN: 1}
_FILE_VERSION = 8
_LARGEST_INLINE = 4096


class Graph:
    """A value in the graph is known by its name. An array in a name's place is a constant."""

    def __init__(self) -> None:
        self._names = map("v{}".format, itertools.count())
        self._inputs: list[str] = []
        self._nodes: list[Any] = []
        self._constants: dict[str, np.ndarray] = {}

    def input(self) -> str:
        self._inputs.append(next(self._names))
        return self._inputs[-1]

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def fused(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        """One of the runtime's own operators."""
        return self.op(kind, *inputs, domain=_RUNTIMES_OWN, **attributes)

    def ops(self, count: int, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> list[str]:
        """An operator with `count` outputs."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        outputs = list(itertools.islice(self._names, count))
        self._nodes.append(helper.make_node(kind, names, outputs, **attributes))
        return outputs

    def compile(self, outputs: Sequence[str], threads: int = 1, *, exact: bool = False) -> Network:
        """On x86 without VNNI the quickest int8 products can overflow. `exact` takes slower ones there."""
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.x64quantprecision", str(int(exact)))
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # Every pass has another length, so a plan of its memory would never be used again.
        options.enable_mem_pattern = False
        # An arena would keep 150 MB for good, beside all that building the graphs left free.
        options.enable_cpu_mem_arena = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Weights go to the runtime directly: inside the model they would be copied three times.
        large = {name: each for name, each in self._constants.items() if each.nbytes > _LARGEST_INLINE}
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(each) for each in large.values()]
        options.add_external_initializers(list(large), values)
        graph = helper.make_graph(
            self._nodes,
            "network",
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in self._inputs],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            [_tensor(name, each, name in large) for name, each in self._constants.items()],
        )
        versions = [helper.make_opsetid(*each) for each in _VERSIONS.items()]
        model = helper.make_model(graph, opset_imports=versions, ir_version=_FILE_VERSION)
        session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
        inputs = self._inputs
        return lambda *arrays: list(session.run(None, dict(zip(inputs, arrays, strict=True))))

    def _constant(self, array: np.ndarray) -> str:
        name = next(self._names)
        self._constants[name] = np.ascontiguousarray(array)
        return name


def quantised(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """In int8, with the size of a step in each row."""
    steps = np.abs(matrix).max(axis=1) / np.iinfo(np.int8).max + 1e-12
    return np.rint(matrix / steps[:, None]).astype(np.int8), steps


def _tensor(name: str, array: np.ndarray, is_outside: bool) -> TensorProto:
    tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
    if is_outside:
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value=name)
    else:
        tensor.raw_data = array.tobytes()
    return tensor
