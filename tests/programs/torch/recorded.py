# imported
"""Checks tables of `expression => result` lines against what real PyTorch gave.

To add a case, write the expression alone and run the script under PyTorch with `--record`. A tensor
is recorded as its dtype, shape, strides and values; of many values, only the first few and a
weighted sum are kept. Statements may come before the expression, separated by "; ".
"""

import math
import sys

import torch


def inputs(requires_grad):
    def wave(phase, *shape):
        values = [round(2 * math.sin(phase + 1.7 * k), 2) for k in range(math.prod(shape))]
        return torch.tensor(values).view(shape)

    floats = {"x": wave(1, 3, 4), "y": wave(2, 3, 4), "z": wave(3, 2, 3, 4), "v": wave(4, 4)}
    floats["p"] = floats["x"].abs() / 2.5 + 0.1
    return {
        **{name: value.detach().requires_grad_(requires_grad) for name, value in floats.items()},
        "h": floats["x"].half(),
        "i": torch.tensor([[3, -7, 0, 5], [2, 2, -1, 9], [-4, 6, 8, 2]]),
        "k": torch.tensor([[2, 0, 1, 1], [0, 1, 2, 0]]),
        "m": floats["y"] > 0,
        "n": torch.tensor([1.5, math.nan, -math.inf, 0.0, math.inf, -2.5]),
        "torch": torch,
        "nn": torch.nn,
        "F": torch.nn.functional,
    }


def weights(count):
    return torch.arange(count, dtype=torch.float64) % 7 / 4 + 0.5


def summary(value):
    if isinstance(value, (tuple, list)) and any(torch.is_tensor(item) for item in value):
        return " | ".join(summary(item) for item in value)
    if not torch.is_tensor(value):
        return repr(value)
    flat = value.detach().double().reshape(-1)
    numbers = [f"{number:.6g}" for number in flat[: 6 if len(flat) <= 6 else 2].tolist()]
    if len(flat) > 6:
        numbers += ["...", f"{(flat * weights(len(flat))).sum().item():.6g}"]
    # The stride of a dimension of one element means nothing.
    strides = [step for step, size in zip(value.stride(), value.shape) if size > 1]
    layout = str(list(value.shape)) + ("" if value.is_contiguous() else f"@{strides}")
    return " ".join([str(value.dtype)[6:] + layout.replace(" ", ""), *numbers])


def gradients(result, names):
    outputs = result if isinstance(result, (tuple, list)) else [result]
    tracked = [output.reshape(-1).double() for output in outputs if output.requires_grad]
    sum((output * weights(len(output))).sum() for output in tracked).backward()
    leaves = [names[name] for name in "xyzvp"]
    return summary([leaf.grad for leaf in leaves if leaf.grad is not None])


def evaluate(code, differentiate):
    names = inputs(differentiate)
    statements, _, expression = code.rpartition("; ")
    torch.manual_seed(5)
    try:
        exec(statements.replace("; ", "\n"), names)
        result = eval(expression, names)
        return gradients(result, names) if differentiate else summary(result)
    except Exception as error:
        return f"{type(error).__name__}: {error}".split("\n")[0]


def agree(got, wanted):
    if "Error" in wanted:
        return got.startswith(wanted)
    tolerance = 1e-2 if "float16" in wanted else 3e-5
    if len(got.split()) != len(wanted.split()):
        return False
    for a, b in zip(got.split(), wanted.split()):
        try:
            if a != b and not math.isclose(float(a), float(b), rel_tol=tolerance, abs_tol=tolerance / 3):
                return False
        except ValueError:
            return False
    return True


def check(table, differentiate=False):
    """With `differentiate`, the results are the gradients of the inputs."""
    failures, recorded = [], []
    for line in table.strip().split("\n"):
        code, _, wanted = line.partition(" => ")
        got = evaluate(code, differentiate)
        if not agree(got, wanted):
            failures.append(f"{code}\n    got      {got}\n    expected {wanted}")
            line = f"{code} => {got[:70].rstrip() if 'Error' in got else got}"
        recorded.append(line)
    if "--record" in sys.argv:
        with open(sys.argv[0]) as script:
            text = script.read()
        with open(sys.argv[0], "w") as script:
            script.write(text.replace(table.strip(), "\n".join(recorded)))
    else:
        assert not failures, "\n" + "\n".join(failures)
    print("ok")
