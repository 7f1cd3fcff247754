"""The types of the reflection report, version 1."""

from typing import Literal, TypedDict


class SpecializationConstant(TypedDict):
    id: int
    type: str
    size: int
    defaultBits: str


class Argument(TypedDict):
    name: str
    type: str
    kind: Literal["value", "pointer", "image", "sampler", "pipe", "queue"]
    addressSpace: Literal["private", "global", "constant", "local", "generic"]
    access: Literal["none", "read_only", "write_only", "read_write"]
    qualifiers: list[str]
    size: int
    alignment: int
    pointeeAlignment: int | None


class Occupancy(TypedDict):
    workGroupSize: int
    subGroupSize: int | None
    workGroups: int
    limit: Literal["local_memory", "work_items", "sub_groups"]
    isFromWorkGroupLimits: bool


class Kernel(TypedDict):
    name: str
    arguments: list[Argument]
    requiredWorkGroupSize: list[int] | None
    workGroupSizeHint: list[int] | None
    requiredSubGroupSize: int | None
    requiredSubGroupCount: int | None
    localMemoryBytes: int
    privateMemoryBytes: int
    workGroupsInLocalMemory: int | None
    occupancy: Occupancy | None
    uses: list[str]
    capabilities: list[str]
    spirvExtensions: list[str]
    openClFeatures: list[str]
    fallbacks: list[str]
    specializationConstants: list[SpecializationConstant]


class Reflection(TypedDict):
    format: str
    version: int
    spirvVersion: str
    addressBits: int
    capabilities: list[str]
    spirvExtensions: list[str]
    specializationConstants: list[SpecializationConstant]
    kernels: list[Kernel]
