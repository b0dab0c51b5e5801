"""One function describes each check. Its single call and its Validator are both made from that."""

import functools
import inspect
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from . import _core
from ._call import Call, options_of
from ._foreign import Converted
from ._mpi import Comm
from ._process import running
from ._report import Report, report_of

Arguments = ParamSpec("Arguments")
_Result = TypeVar("_Result")


class Check(Call):
    """A call that gives a report. `replaceable` names the array that `other` stands in for."""

    subject: "_core._Subject"
    replaceable: str | None
    converted: Converted | None = None

    def __init__(
        self, comm: Comm | None, max_violations: int, max_cells: int, memory_limit: int
    ) -> None:
        super().__init__(comm)
        with self:
            self.options = options_of(memory_limit, max_violations, max_cells)

    def of(self, subject: "_core._Subject", replaceable: str | None = None) -> "Check":
        self.subject, self.replaceable = subject, replaceable
        return self


def followed_by(
    describe: Callable[Arguments, Check], finish: Callable[[Check], _Result], returns: str
) -> Callable[Arguments, _Result]:
    """A function that help() shows with the name, the arguments and the text of `describe`."""

    @functools.wraps(describe)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> _Result:
        return finish(describe(*arguments, **keywords))

    call.__annotations__ = describe.__annotations__ | {"return": returns}
    vars(call)["__signature__"] = inspect.signature(describe).replace(return_annotation=returns)
    return call


def single_call(describe: Callable[Arguments, Check]) -> Callable[Arguments, Report]:
    return followed_by(describe, _run, "Report")


def _run(check: Check) -> Report:
    with running():
        native = _core.validate(check.subject, check.options, check.comm)
    if check.converted is not None:
        check.converted.fill_mask()
    return report_of(native, check.whole_board_rules, check.borrowed.get("board"))
