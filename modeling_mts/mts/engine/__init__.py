"""The writer on ONNX Runtime, in 8-bit integers: what `generate()` does, several times as fast on a CPU."""
