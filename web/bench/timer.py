"""Compile the jobs of a JSON file through DXC's library, and print each one's processor time in seconds."""

import ctypes
import json
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests/conformance"))
import dxc

# Places in the tables of IUnknown, IDxcUtils, IDxcCompiler3 and IDxcOperationResult.
RELEASE = 2
CREATE_DEFAULT_INCLUDE_HANDLER = 9
COMPILE = 3
GET_STATUS = 3


def seconds(path: str, flags: list[str], includes: ctypes.c_void_p) -> float | None:
    """The time of one call, which includes DXC's validator; None if DXC refuses the file."""
    source = Path(path).read_bytes()
    words = [*flags, "-I", str(Path(path).parent)]
    arguments = (ctypes.c_wchar_p * len(words))(*words)
    buffer = ctypes.byref(dxc._Buffer(source, len(source), dxc.UTF8))
    compiler, interface = dxc._instance(dxc.COMPILER), dxc._guid(dxc.IID_RESULT)
    result, status = ctypes.c_void_p(), ctypes.c_int32()

    start = time.process_time()
    dxc._call(compiler, COMPILE, buffer, arguments, len(words), includes, interface, ctypes.byref(result))
    elapsed = time.process_time() - start

    dxc._call(result, GET_STATUS, ctypes.byref(status))
    dxc._call(result, RELEASE)
    return None if status.value else elapsed


def main() -> None:
    includes = ctypes.c_void_p()
    dxc._call(dxc._instance(dxc.UTILS), CREATE_DEFAULT_INCLUDE_HANDLER, ctypes.byref(includes))
    jobs = json.loads(Path(sys.argv[1]).read_text())
    print(json.dumps([seconds(job["path"], job["flags"], includes) for job in jobs]))


if __name__ == "__main__":
    main()
