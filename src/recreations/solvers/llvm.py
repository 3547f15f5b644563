"""LLVM for this processor: naming it, sharing it among threads, and loading an object file."""

import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import Context
from typing import Any, TypeVar

from recreations.solvers.threads import uninterrupted

T = TypeVar("T")

lock = threading.RLock()
numba_lock = threading.RLock()  # Held while Numba is imported or at work, and taken before `lock`.

_QUIET_SECONDS = 1.0
_ASIDE = "recreations-compiler"
_unannounced = threading.Lock()  # Taken once, and kept.


@functools.cache
def binding() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm


@functools.cache
def processor() -> tuple[str, str, str]:
    """Return the triple, name and features to compile for. Numba's variables may choose them."""
    llvm, name, features = binding(), os.environ.get("NUMBA_CPU_NAME"), ""
    if name != "generic":
        with suppress(RuntimeError):  # LLVM cannot list them on every system.
            features = llvm.get_host_cpu_features().flatten()
    features = os.environ.get("NUMBA_CPU_FEATURES", features)
    return llvm.get_process_triple(), name or llvm.get_host_cpu_name(), features


def target(level: int) -> Any:
    triple, name, features = processor()
    machine = binding().Target.from_triple(triple)
    return machine.create_target_machine(name, features, level, jit=True)


@uninterrupted()  # Raised in one of llvmlite's finalizers, Ctrl-C would be lost.
def loaded(code: bytes) -> Any:
    """Return an engine that holds an object file. The code lives as long as the engine does."""
    llvm = binding()
    with lock:
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target(0))
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        return engine


def _announce() -> None:
    with suppress(AttributeError, OSError, ValueError):  # There may be no stderr, or a closed one.
        if sys.stderr.isatty() and _unannounced.acquire(blocking=False):
            print("Compiling to machine code, which later runs will reuse.", file=sys.stderr)


@contextmanager
def announced() -> Iterator[None]:
    """Wait for a compiler in here. A long wait is explained on the terminal, once."""
    timer = threading.Timer(_QUIET_SECONDS, _announce)
    timer.daemon = True
    try:
        if threading.current_thread().name != _ASIDE:  # Nobody waits.
            with uninterrupted():
                timer.start()
        yield
    finally:
        timer.cancel()
        if timer.is_alive():
            timer.join()


def aside(make: Callable[[], T]) -> Future[T]:
    """Compile in another thread. The program's end waits for that, so that the code is kept."""
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(Context().run(make))
        except BaseException as error:
            future.set_exception(error)

    def explain() -> None:
        while worker.is_alive():
            is_late = not threading.main_thread().is_alive()
            worker.join(_QUIET_SECONDS)
            if is_late and worker.is_alive():
                _announce()

    worker = threading.Thread(target=work, name=_ASIDE)
    worker.start()
    threading.Thread(target=explain, name=_ASIDE).start()
    return future


def finish_aside() -> None:
    """Wait for all that is being compiled aside."""
    for thread in threading.enumerate():
        if thread.name == _ASIDE and thread.is_alive() and thread is not threading.current_thread():
            thread.join()


if hasattr(os, "register_at_fork"):  # A child would wait for ever for a thread that it has not got.
    for _held in (lock, numba_lock):
        os.register_at_fork(
            before=_held.acquire, after_in_parent=_held.release, after_in_child=_held.release
        )
    os.register_at_fork(before=finish_aside)  # The last to be registered runs first.
