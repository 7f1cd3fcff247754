"""Translates OpenCL programs to SPIR-V. Each call releases the interpreter's lock while it works."""

from ._calls import Module, build, device_profile, translate
from ._diagnostics import Diagnostic, Error
from ._library import library as _library
from ._options import Options
from ._reflection import Argument, Kernel, Occupancy, Reflection, SpecializationConstant

__version__: str = _library.ocl2spv_version().decode()
llvm_version: str = _library.ocl2spv_llvm_version().decode()

__all__ = [
    "Argument",
    "Diagnostic",
    "Error",
    "Kernel",
    "Module",
    "Occupancy",
    "Options",
    "Reflection",
    "SpecializationConstant",
    "build",
    "device_profile",
    "llvm_version",
    "translate",
]
