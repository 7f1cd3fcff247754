import ctypes
import importlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from ._diagnostics import Diagnostic, Error, diagnostics_of
from ._library import CInput, c_text, library, python_text
from ._options import Options, c_options
from ._reflection import Reflection


@dataclass(frozen=True)
class Module:
    """A translated program. Its diagnostics are warnings and notes."""

    spirv: bytes = field(repr=False)
    reflection: Reflection = field(repr=False)
    diagnostics: tuple[Diagnostic, ...]
    log: str


class Device(Protocol):
    @property
    def int_ptr(self) -> int:
        """The cl_device_id."""


def translate(inputs: bytes | str | Mapping[str, bytes | str], *, options: Options = Options(),
              trusted: bool = False) -> Module:
    """Translates LLVM bitcode or text. Several inputs, each under its name, are linked into one module."""
    modules = _c_inputs(inputs if isinstance(inputs, Mapping) else {"input": inputs})
    function = library.ocl2spv_translate_trusted if trusted else library.ocl2spv_translate
    with c_options(options) as handle:
        return _module_of(function(modules, len(modules), handle))


def build(source: str | bytes, build_options: str = "", *, options: Options = Options(), name: str = "source.cl",
          headers: Mapping[str, str | bytes] | None = None) -> Module:
    """Compiles and translates OpenCL source, as clBuildProgram would with these build options."""
    included = _c_inputs(headers or {})
    with c_options(options) as handle:
        return _module_of(
            library.ocl2spv_build(_c_inputs({name: source}), c_text(build_options), included, len(included), handle)
        )


def device_profile(device: Device) -> str:
    """The profile of a pyopencl.Device, as the JSON text that ocl2spv-profile prints."""
    pyopencl = importlib.import_module("pyopencl._cl")
    if not isinstance(device, pyopencl.Device):
        raise TypeError(f"expected a pyopencl.Device, not {type(device).__name__}")
    # PyOpenCL may bring an OpenCL loader of its own, and the device belongs to that one.
    get_info = ctypes.CDLL(pyopencl.__file__).clGetDeviceInfo
    with _checked(library.ocl2spv_query_device(device.int_ptr, get_info)) as result:
        return python_text(library.ocl2spv_result_device_profile(result))


def _c_inputs(named: Mapping[str, bytes | str]) -> "ctypes.Array[CInput]":
    inputs = []
    for name, content in named.items():
        data = content.encode(errors="surrogateescape") if isinstance(content, str) else bytes(memoryview(content))
        inputs.append(CInput(c_text(name), data, len(data)))
    return (CInput * len(inputs))(*inputs)


@contextmanager
def _checked(result: int) -> Iterator[int]:
    try:
        if not library.ocl2spv_result_ok(result):
            raise Error(python_text(library.ocl2spv_result_log(result)).rstrip(), diagnostics_of(result))
        yield result
    finally:
        library.ocl2spv_result_destroy(result)


def _module_of(result: int) -> Module:
    with _checked(result):
        size = 4 * library.ocl2spv_result_word_count(result)
        return Module(
            spirv=ctypes.string_at(library.ocl2spv_result_words(result), size),
            reflection=json.loads(library.ocl2spv_result_reflection(result).contents.json),
            diagnostics=diagnostics_of(result),
            log=python_text(library.ocl2spv_result_log(result)),
        )
