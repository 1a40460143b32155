"""What the checks use from `../shared`, beside the checkout: other people's test files, and the driver."""

from pathlib import Path

SHARED = Path(__file__).resolve().parents[3] / "shared"
CORPUS = SHARED / "corpus"

# It runs a compute shader on dxil-spirv and lavapipe, and builds dxil-spirv from source on first use.
DRIVER = SHARED / "tools" / "driver.py"
