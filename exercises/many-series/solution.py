import numpy as np


def levels(flows: np.ndarray, capacity: float) -> np.ndarray:
    """The level of each tank after each day."""
    out, level = np.zeros_like(flows), np.zeros(flows.shape[1])
    for day, flow in enumerate(flows):
        level = out[day] = np.clip(level + flow, 0, capacity)
    return out
