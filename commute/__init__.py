"""Offline voice search for a car."""

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from commute.runtime.assistant import Assistant

__all__ = ["Assistant"]

# Unless this is set before it loads, ONNX Runtime keeps a device ID and reports to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> Any:
    """Imports the assistant only when it is asked for, so that `commute --help` stays quick."""
    if name != "Assistant":
        raise AttributeError(f"module 'commute' has no attribute {name!r}")
    from commute.runtime.assistant import Assistant

    return Assistant
