"""A process with all that it starts. They are killed together, at the latest when we are."""

import sys

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
    _PROCESS_SET_QUOTA_AND_TERMINATE = 0x101
    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("other_fields", ctypes.c_byte * (124 if sys.maxsize > 2**32 else 92)),
        )

    class ProcessGroup:
        """A job object, whose processes Windows kills when its handle closes."""

        def __init__(self, pid: int) -> None:
            self._job = job = HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            _kernel.SetInformationJobObject(
                job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            process = HANDLE(_kernel.OpenProcess(_PROCESS_SET_QUOTA_AND_TERMINATE, False, pid))
            # This fails if the process has ended already, which its reader reports.
            _kernel.AssignProcessToJobObject(job, process)
            _kernel.CloseHandle(process)

        def kill(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)

        def close(self) -> None:
            _kernel.CloseHandle(self._job)

else:
    import os
    import signal
    import subprocess
    from contextlib import suppress

    class ProcessGroup:
        """The group that `pid` leads, and a shell that kills it if its input from us ends."""

        def __init__(self, pid: int) -> None:
            self._pid = pid
            self._watchdog = subprocess.Popen(
                ["/bin/sh", "-c", f"read _; kill -s KILL -- -{pid}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)

        def close(self) -> None:
            self._watchdog.kill()
            self._watchdog.communicate()
