from dataclasses import dataclass
from typing import Literal

from ._library import library, python_text

Severity = Literal["error", "warning", "note"]
_SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


@dataclass(frozen=True)
class Diagnostic:
    """A text that is not known is empty, and a line or a column is 0."""

    severity: Severity
    code: str
    message: str
    input: str
    function: str
    file: str
    line: int
    column: int


class Error(Exception):
    """A call has failed. Its text is the build log."""

    def __init__(self, log: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(log)
        self.diagnostics = diagnostics


def diagnostics_of(result: int) -> tuple[Diagnostic, ...]:
    found: list[Diagnostic] = []
    while pointer := library.ocl2spv_result_diagnostic(result, len(found)):
        entry = pointer.contents
        found.append(
            Diagnostic(
                severity=_SEVERITIES[entry.severity],
                code=python_text(entry.code_name),
                message=python_text(entry.message),
                input=python_text(entry.input),
                function=python_text(entry.function),
                file=python_text(entry.file),
                line=entry.line,
                column=entry.column,
            )
        )
    return tuple(found)
