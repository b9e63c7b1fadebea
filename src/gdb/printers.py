"""Runs inside GDB. Shows as text the strings for which GDB has no printer that works, and ends any
pretty-printer that goes round in circles, as on a container that has yet to be constructed."""

import re
import signal
from types import CodeType, FrameType
from typing import Callable, Optional, Tuple

import gdb

LONGEST_STRING = 257  # one more than is printed, so that GDB marks the cut
LARGEST_PLAUSIBLE = 1 << 40
TICK_SECONDS = 0.015
MOST_TICKS = 4
MOST_TICKS_AGAIN = 2

Span = Tuple[int, int]


def pointer_to_unsigned(size: int) -> gdb.Type:
    """A name such as `char` means another type in Rust, and none in Go."""
    return gdb.selected_inferior().architecture().integer_type(8 * size, False).pointer()


def words(value: gdb.Value, count: int) -> "list[int]":
    """For a type whose members are unknown, or are named differently in each version."""
    first = value.address.cast(pointer_to_unsigned(value.address.type.sizeof))
    return [int(first[i]) for i in range(count)]


def libstdcxx_string(value: gdb.Value) -> Span:
    start, length = words(value, 2)
    return start, length


def libcxx_string(value: gdb.Value) -> Span:
    capacity, length, start = words(value, 3)
    is_long = capacity & 1
    return (start, length) if is_long else (int(value.address) + 1, (capacity & 0xFF) >> 1)


def first_pointer(value: gdb.Value) -> int:
    """Rust wraps a buffer's address in layers that change from release to release."""
    while value.type.strip_typedefs().code != gdb.TYPE_CODE_PTR:
        names = [field.name for field in value.type.strip_typedefs().fields()]
        value = value["ptr" if "ptr" in names else names[0]]
    return int(value)


def rust_string(value: gdb.Value) -> Span:
    return first_pointer(value["vec"]["buf"]), int(value["vec"]["len"])


def rust_boxed_string(value: gdb.Value) -> Span:
    return int(value["data_ptr"]), int(value["length"])


def go_string(value: gdb.Value) -> Span:
    return int(value["str"]), int(value["len"])


KINDS = (
    (re.compile(r"std::__1::basic_string<char,.*>"), libcxx_string),
    (re.compile(r"std::__cxx11::basic_string<char,.*>"), libstdcxx_string),
    (re.compile(r"alloc::string::String"), rust_string),
    (re.compile(r"alloc::boxed::Box<str,.*>"), rust_boxed_string),
    (re.compile(r"string"), go_string),
)
ANY_KIND = re.compile("|".join(pattern.pattern for pattern, _ in KINDS))


class StringPrinter:
    def __init__(self, start: int, length: int) -> None:
        self.characters = gdb.Value(start).cast(pointer_to_unsigned(1))
        self.length = min(length, LONGEST_STRING)

    def to_string(self) -> object:
        return self.characters.lazy_string("utf-8", self.length) if self.length else ""

    def display_hint(self) -> str:
        return "string"


class GapPrinter:
    """GDB 13 crashes if it is left to print a Go string that it has only a part of."""

    def __init__(self, words_of_gdb: str) -> None:
        self.text = words_of_gdb

    def to_string(self) -> str:
        return self.text


def printer_for(value: gdb.Value, span_of: Callable[[gdb.Value], Span]) -> object:
    try:
        if value.type.strip_typedefs().code != gdb.TYPE_CODE_STRUCT:
            value = value.referenced_value()
        start, length = span_of(value)
    except (gdb.error, AttributeError) as error:  # the second, of a value without an address
        is_unread = "not available" in str(error) or isinstance(error, gdb.MemoryError)
        return GapPrinter("<unavailable>" if is_unread else "<optimized out>")
    return StringPrinter(start, length) if 0 <= length < LARGEST_PLAUSIBLE else None


def find_printer(value: gdb.Value) -> object:
    watchdog.restart()
    kind = value.type.strip_typedefs()
    is_pointer = kind.code == gdb.TYPE_CODE_PTR
    if is_pointer or kind.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        kind = kind.target().strip_typedefs()
    name = kind.unqualified().tag
    if not name or not ANY_KIND.fullmatch(name):
        return None
    span_of = next(span_of for pattern, span_of in KINDS if pattern.fullmatch(name))
    members = [field.name for field in kind.fields()]
    # clang leaves libstdc++'s string without members. With them, its own printer serves.
    if span_of is libstdcxx_string and members:
        return None
    if span_of is go_string and members != ["str", "len"]:
        return None
    # To GDB, a reference of Rust's is a pointer.
    return printer_for(value, span_of) if not is_pointer or span_of is rust_string else None


class Watchdog:
    """Python runs a signal's handler only between its own instructions, so the time that GDB
    spends on reading symbols for a printer counts as one tick."""

    def __init__(self) -> None:
        self.ticks = 0
        self.offenders: "set[CodeType]" = set()
        signal.signal(signal.SIGPROF, self.tick)
        signal.siginterrupt(signal.SIGPROF, False)
        signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)

    def restart(self) -> None:
        self.ticks = 0

    def tick(self, _: int, frame: Optional[FrameType]) -> None:
        while frame and frame.f_back:
            frame = frame.f_back
        if frame and frame.f_code.co_name in ("to_string", "children", "__next__"):
            self.ticks += 1
            if self.ticks >= (MOST_TICKS_AGAIN if frame.f_code in self.offenders else MOST_TICKS):
                self.offenders.add(frame.f_code)
                raise gdb.GdbError("its pretty-printer does not end")


def register(event: "gdb.NewObjFileEvent") -> None:
    """GDB asks each file's printers before the global ones, so ours go before libstdc++'s."""
    objfile = event.new_objfile
    if objfile == gdb.objfiles()[0] or "libstdc++" in (objfile.filename or ""):
        objfile.pretty_printers.insert(0, find_printer)


watchdog = Watchdog()
gdb.events.new_objfile.connect(register)
gdb.pretty_printers.append(find_printer)
