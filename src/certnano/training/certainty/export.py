"""Write a Keras network as an ONNX graph with one fused LSTM, which Keras's own export would turn into a loop."""

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from certnano.training.certainty.networks import keras

CATEGORY_SCORES = (0.95, 0.45, 0.1)
"""The score of a statement that is surely A, B or C, before its strength is mixed in."""
STRENGTH_SHARE = 0.7


def certainty_of(outputs: NDArray[np.float32], temperature: float) -> NDArray[np.float32]:
    """What the exported graph makes of the network's outputs: rows of three probabilities and a score."""
    exponentials = np.exp((outputs[:, :3] - outputs[:, :3].max(axis=1, keepdims=True)) / temperature)
    probabilities = exponentials / exponentials.sum(axis=1, keepdims=True)
    score = probabilities @ np.array(CATEGORY_SCORES)
    if outputs.shape[1] > 3:
        score = (1 - STRENGTH_SHARE) * score + STRENGTH_SHARE / (1 + np.exp(-outputs[:, 3]))
    return np.column_stack([probabilities, score]).astype(np.float32)


def to_onnx(network: keras.Model, temperature: float) -> bytes:
    """The graph maps statements' ``rows`` of the vocabulary to their ``certainty``: P(A), P(B), P(C) and a score."""
    layers = [layer for layer in network.layers if not isinstance(layer, keras.layers.Dropout)]
    at = next(i for i, layer in enumerate(layers) if isinstance(layer, keras.layers.LSTM | keras.layers.Bidirectional))
    pooled = isinstance(layers[at], keras.layers.Bidirectional)
    directions = [layers[at].forward_layer, layers[at].backward_layer] if pooled else [layers[at]]

    # The layers before the LSTM see one word at a time, so they fold into a table.
    table = np.arange(layers[0].input_dim)[:, None]
    for layer in layers[:at]:
        table = layer(table)
    kernel, recurrent, bias = (
        np.stack([_onnx_gates(weights) for weights in each])
        for each in zip(*(lstm.get_weights() for lstm in directions), strict=True)
    )
    head, head_bias = layers[-1].get_weights()
    share = STRENGTH_SHARE if pooled else 0.0
    mix = np.column_stack([np.eye(4, 3), [*(np.array(CATEGORY_SCORES) * (1 - share)), share]])
    scale = np.array([1 / temperature] * 3 + [1.0])
    spare = 4 - len(head_bias)
    weights = {
        "table": np.asarray(table)[:, 0],
        "kernel": kernel,
        "recurrent": recurrent,
        "bias": np.concatenate([bias, np.zeros_like(bias)], axis=1),
        "head": np.pad(head, ((0, 0), (0, spare))) * scale,
        "head_bias": np.pad(head_bias, (0, spare)) * scale,
        "mix": mix,
    }
    shapes = {"flat": [-1, len(head)], "parts": [3, 1]}
    node = helper.make_node
    nodes = [
        node("Gather", ["table", "rows"], ["words"]),
        node(
            "LSTM",
            ["words", "kernel", "recurrent", "bias"],
            ["states"] if pooled else ["", "summary"],
            hidden_size=directions[0].units,
            direction="bidirectional" if pooled else "forward",
        ),
        *([node("ReduceMax", ["states"], ["summary"], axes=[0], keepdims=0)] if pooled else []),
        node("Transpose", ["summary"], ["by_statement"], perm=[1, 0, 2]),
        node("Reshape", ["by_statement", "flat"], ["features"]),
        node("MatMul", ["features", "head"], ["product"]),
        node("Add", ["product", "head_bias"], ["outputs"]),
        node("Split", ["outputs", "parts"], ["logits", "strength_logit"], axis=1),
        node("Softmax", ["logits"], ["probabilities"]),
        node("Sigmoid", ["strength_logit"], ["strength"]),
        node("Concat", ["probabilities", "strength"], ["unmixed"], axis=1),
        node("MatMul", ["unmixed", "mix"], ["certainty"]),
    ]
    graph = helper.make_graph(
        nodes,
        "certainty",
        [helper.make_tensor_value_info("rows", TensorProto.INT64, ["tokens", "statements"])],
        [helper.make_tensor_value_info("certainty", TensorProto.FLOAT, ["statements", 4])],
        [numpy_helper.from_array(value.astype(np.float32), name) for name, value in weights.items()]
        + [numpy_helper.from_array(np.array(value, dtype=np.int64), name) for name, value in shapes.items()],
    )
    return bytes(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8).SerializeToString()
    )


def _onnx_gates(weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """Keras orders an LSTM's gates i, f, c, o along the last axis, and ONNX i, o, f, c along the first."""
    input_gate, forget_gate, cell, output_gate = np.split(weights, 4, axis=-1)
    return np.concatenate([input_gate, output_gate, forget_gate, cell], axis=-1).T
