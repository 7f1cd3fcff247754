import math
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ._library import c_text, library


@dataclass(frozen=True, kw_only=True)
class Options:
    """docs/guide/python.md explains each field."""

    environment: str = "any"
    devices: Sequence[str] = ()
    max_spirv_version: tuple[int, int] | None = None
    spirv_extensions: Mapping[str, bool] = field(default_factory=dict)
    quirks: Mapping[str, bool] = field(default_factory=dict)
    fallbacks: bool = True
    emulate: Sequence[str] = ()
    library: bool = False
    kernels: Sequence[str] = ()
    aggregate_atomics: bool = False
    remarks: bool = False
    work_group_size: int | None = None
    time_limit: float | None = None
    reads_files: bool = True
    cache: bool | str | os.PathLike[str] = False

    def __post_init__(self) -> None:
        for name in ("devices", "emulate", "kernels"):
            if isinstance(getattr(self, name), str):
                raise TypeError(f"{name} is a list of strings, not one string")
            object.__setattr__(self, name, tuple(getattr(self, name)))
        if self.time_limit is not None and not self.time_limit > 0:
            raise ValueError("time_limit must be above 0 seconds, or None")


def _unsigned(number: int) -> int:
    """ctypes would let it wrap."""
    if not 0 <= number < 2**32:
        raise ValueError(f"{number} is out of range")
    return number


def _set_target(handle: int, options: Options) -> None:
    library.ocl2spv_options_set_environment(handle, c_text(options.environment))
    for profile in map(c_text, options.devices):
        library.ocl2spv_options_add_device_profile(handle, profile, len(profile))
    if options.max_spirv_version is not None:
        major, minor = options.max_spirv_version
        library.ocl2spv_options_set_max_spirv_version(handle, _unsigned(major), _unsigned(minor))
    for name, is_on in options.spirv_extensions.items():
        library.ocl2spv_options_set_spirv_extension(handle, None if name == "all" else c_text(name), is_on)
    for name, is_on in options.quirks.items():
        library.ocl2spv_options_set_quirk(handle, c_text(name), is_on)
    library.ocl2spv_options_set_fallbacks(handle, options.fallbacks)
    for name in options.emulate:
        library.ocl2spv_options_add_emulated(handle, c_text(name))


def _set_others(handle: int, options: Options) -> None:
    library.ocl2spv_options_set_reflect(handle, True)
    library.ocl2spv_options_set_library(handle, options.library)
    for name in options.kernels:
        library.ocl2spv_options_add_kernel(handle, c_text(name))
    library.ocl2spv_options_set_aggregate_atomics(handle, options.aggregate_atomics)
    library.ocl2spv_options_set_remarks(handle, options.remarks)
    if options.work_group_size is not None:
        library.ocl2spv_options_set_work_group_size(handle, _unsigned(options.work_group_size))
    if options.time_limit is not None:
        library.ocl2spv_options_set_time_limit(handle, math.ceil(min(options.time_limit * 1000, 2**32 - 1)))
    library.ocl2spv_options_set_reads_files(handle, options.reads_files)
    if options.cache is not False:
        library.ocl2spv_options_set_cache(handle, c_text("" if options.cache is True else os.fspath(options.cache)), 0)


@contextmanager
def c_options(options: Options) -> Iterator[int]:
    """A setter's failure need not be checked: the call that gets the options reports it."""
    handle = library.ocl2spv_options_create()
    if handle is None:
        raise MemoryError
    try:
        _set_target(handle, options)
        _set_others(handle, options)
        yield handle
    finally:
        library.ocl2spv_options_destroy(handle)
