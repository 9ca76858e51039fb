"""Whisper on ONNX Runtime, encoding only the speech but still seeing 30 s of silence after it."""
