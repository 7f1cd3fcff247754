"""The declarations of ocl2spv.h and source.h that the module uses."""

from ctypes import CDLL, POINTER, Structure, c_bool, c_char_p, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any


class CInput(Structure):
    _fields_ = [("name", c_char_p), ("bytes", c_char_p), ("size", c_size_t)]


class CDiagnostic(Structure):
    _fields_ = [
        ("severity", c_uint32),
        ("code", c_uint32),
        ("code_name", c_char_p),
        ("message", c_char_p),
        ("input", c_char_p),
        ("function", c_char_p),
        ("file", c_char_p),
        ("line", c_uint32),
        ("column", c_uint32),
    ]


class CReflection(Structure):
    _fields_ = [
        ("spirv_major", c_uint32),
        ("spirv_minor", c_uint32),
        ("address_bits", c_uint32),
        ("kernels", c_void_p),
        ("kernel_count", c_size_t),
        ("capabilities", c_void_p),
        ("spirv_extensions", c_void_p),
        ("specialization_constants", c_void_p),
        ("json", c_char_p),
    ]


# The result's type, then those of the parameters.
_FUNCTIONS: dict[str, list[Any]] = {
    "version": [c_char_p],
    "llvm_version": [c_char_p],
    "options_create": [c_void_p],
    "options_destroy": [None, c_void_p],
    "translate": [c_void_p, POINTER(CInput), c_size_t, c_void_p],
    "translate_trusted": [c_void_p, POINTER(CInput), c_size_t, c_void_p],
    "build": [c_void_p, POINTER(CInput), c_char_p, POINTER(CInput), c_size_t, c_void_p],
    "query_device": [c_void_p, c_void_p, c_void_p],
    "result_destroy": [None, c_void_p],
    "result_ok": [c_bool, c_void_p],
    "result_words": [c_void_p, c_void_p],
    "result_word_count": [c_size_t, c_void_p],
    "result_log": [c_char_p, c_void_p],
    "result_device_profile": [c_char_p, c_void_p],
    "result_diagnostic": [POINTER(CDiagnostic), c_void_p, c_size_t],
    "result_reflection": [POINTER(CReflection), c_void_p],
}
# The parameters after the options.
_SETTERS: dict[str, list[Any]] = {
    "add_device_profile": [c_char_p, c_size_t],
    "add_emulated": [c_char_p],
    "add_kernel": [c_char_p],
    "set_aggregate_atomics": [c_bool],
    "set_cache": [c_char_p, c_uint64],
    "set_environment": [c_char_p],
    "set_fallbacks": [c_bool],
    "set_library": [c_bool],
    "set_max_spirv_version": [c_uint32, c_uint32],
    "set_quirk": [c_char_p, c_bool],
    "set_reads_files": [c_bool],
    "set_reflect": [c_bool],
    "set_remarks": [c_bool],
    "set_spirv_extension": [c_char_p, c_bool],
    "set_time_limit": [c_uint32],
    "set_work_group_size": [c_uint64],
}


def _load() -> CDLL:
    folder = Path(__file__).resolve().parent
    loaded = CDLL(str(folder / (folder / "library-path").read_text()))
    setters = {f"options_{name}": [c_bool, c_void_p, *types] for name, types in _SETTERS.items()}
    for name, (result, *parameters) in (_FUNCTIONS | setters).items():
        function = getattr(loaded, f"ocl2spv_{name}")
        function.restype, function.argtypes = result, parameters
    return loaded


library = _load()


def c_text(text: str) -> bytes:
    """C would take a zero for the end, and quietly lose the rest."""
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    if "\0" in text:
        raise ValueError(f"{text!r} holds a null character")
    return text.encode(errors="surrogateescape")


def python_text(text: bytes) -> str:
    """Names in bitcode need not be UTF-8."""
    return text.decode(errors="backslashreplace")
