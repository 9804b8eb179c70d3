"""Executors that lose a worker. The workers import this, so it imports little."""

import itertools

import psutil


def doom(executor, number, grave):
    """The first worker to get the part with this number is killed, and leaves the file `grave`."""
    submit, numbers = executor.submit, itertools.count(1)

    def submit_doomed(*call):
        return submit(die_once, grave, *call) if next(numbers) == number else submit(*call)

    executor.submit = submit_doomed
    return executor


def die_once(grave, function, *arguments):
    if not grave.exists():
        grave.touch()
        psutil.Process().kill()
    return function(*arguments)
