"""A Gomocup engine that takes the first free cell, with the quirk that its argument names.

It adds each line that it is sent to `heard.txt`, and the ids of its processes to `pids.txt`.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

quirk = sys.argv[1]
pids = [os.getpid()]
if quirk == "hang":
    pids.append(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid)
with Path("pids.txt").open("a") as file:
    print(*pids, file=file)
taken, width, drops_next = set(), 0, False


def say(line):
    print(line, end="\r\n", flush=True)


def move():
    global drops_next
    if quirk in ("hang", "flood"):
        Path("hanging").touch()
    if quirk == "hang":
        time.sleep(60)
    while quirk == "flood":
        say("MESSAGE nearly there")
    if quirk == "crash":
        os._exit(7)
    if answer := {"repeat": "0,0", "outside": f"{width},0", "error": "ERROR no"}.get(quirk):
        return say(answer)
    free = next(p for y in range(width) for x in range(width) if (p := f"{x},{y}") not in taken)
    say("DEBUG 1,1")
    if quirk == "suggest":
        return say(f"SUGGEST {free}")
    taken.add(free)
    say(free)
    drops_next = quirk == "drop"


say("Fake 1.0, a banner")
with Path("heard.txt").open("ab", buffering=0) as heard:
    for line in sys.stdin.buffer:
        heard.write(line)
        command, _, rest = line.decode().strip().partition(" ")
        if drops_next:
            drops_next = False
        elif command == "START":
            width = int(rest)
            say("ERROR too small" if quirk == "fussy" else "OK")
        elif command == "RESTART" and quirk != "minimal":
            taken.clear()
            say("OK")
        elif command == "ABOUT" and quirk != "minimal":
            say('name="fake"')
        elif command == "PLAY":
            taken.add(rest)
            say(rest)
        elif command in ("TURN", "BEGIN", "DONE"):
            taken.add(rest)
            move()
        elif command[0].isdigit():
            taken.add(command[:-2])
        elif command == "END":
            break
        elif command not in ("INFO", "BOARD"):
            say("UNKNOWN")
