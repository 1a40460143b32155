"""validate.py LIBRARY FILE...: prints what Microsoft's validator in LIBRARY says against each container."""

import sys
from ctypes import CDLL, CFUNCTYPE, byref, c_int32, c_size_t, c_void_p, sizeof, string_at
from pathlib import Path
from uuid import UUID


class Com(c_void_p):
    """A COM object, whose methods are known by their places in its table."""

    def method(self, place: int, *arguments: object, result: type = c_int32) -> int:
        table = c_void_p.from_address(self.value).value
        function = CFUNCTYPE(result)(c_void_p.from_address(table + place * sizeof(c_void_p)).value)
        function.argtypes = None
        return function(self, *arguments)

    def produce(self, place: int, *arguments: object) -> "Com":
        made = Com()
        if self.method(place, *arguments, byref(made)) != 0:
            sys.exit(f"method {place} of the library failed")
        return made


def create(library: CDLL, class_id: str, interface_id: str) -> Com:
    made = Com()
    if library.DxcCreateInstance(UUID(class_id).bytes_le, UUID(interface_id).bytes_le, byref(made)) != 0:
        sys.exit(f"the library has no class {class_id}")
    return made


def main(library_path: str, *files: str) -> int:
    create_blob, validate, get_status, get_errors, get_pointer, get_size = 6, 3, 3, 5, 3, 4
    library, refused = CDLL(library_path), False
    utils = create(library, "6245d6af-66e0-48fd-80b4-4d271796748c", "4605c4cb-2019-492a-ada4-65f20bb7d67f")
    validator = create(library, "8ca3e215-f728-4cf3-8cdd-88af917587a1", "a6e82bd2-1fd7-4826-9811-2857e797f49a")
    for file in map(Path, files):
        data, status = file.read_bytes(), c_int32()
        verdict = validator.produce(validate, utils.produce(create_blob, data, len(data), 0), 0)
        verdict.method(get_status, byref(status))
        if status.value != 0:
            errors, refused = verdict.produce(get_errors), True
            text = string_at(errors.method(get_pointer, result=c_void_p), errors.method(get_size, result=c_size_t))
            print(f"{file.stem}:", text.rstrip(b"\0\n").decode(errors="replace"), flush=True)
    return int(refused)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
