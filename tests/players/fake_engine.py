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
taken, width, drops_next, owes_about = set(), 0, False, False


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
    while quirk == "suggest_for_ever":
        say("SUGGEST 0,0")
    if quirk.startswith("always "):
        return say(quirk.removeprefix("always "))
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
    if "talk" in quirk:
        say("Your move.")
    drops_next = "drop" in quirk


def about():
    if "free_text" in quirk:
        say(f"Fake, at {time.time()}")
    elif "unknown" in quirk:
        say(f"UNKNOWN command, at {time.time()}")
    elif "+error" in quirk:
        say("ERROR what?")
    elif "silent" not in quirk:
        say(f'name="fake", time="{time.time() if "vary" in quirk else 0}"')


say("Fake 1.0, a banner")
if quirk == "deaf":
    time.sleep(60)
with Path("heard.txt").open("ab", buffering=0) as heard:
    for line in sys.stdin.buffer:
        heard.write(line)
        command, _, rest = line.decode().strip().partition(" ")
        if owes_about:
            about()
            owes_about = False
        if drops_next:
            drops_next = False
        elif command == "START":
            width = int(rest)
            say("ERROR too small" if quirk == "fussy" else "OK")
            if "talk" in quirk:
                say("Weights loaded.")
        elif command == "RESTART" and quirk != "minimal":
            taken.clear()
            say("OK")
        elif command == "ABOUT" and "late" in quirk:
            owes_about = True
        elif command == "ABOUT" and quirk != "minimal":
            about()
        elif command == "PLAY":
            taken.add(rest)
            say(rest)
        elif command == "SWAP2BOARD" and quirk.startswith("swap2"):
            # The quirk lists the answers to 0, 3 and 5 stones, each after a "|".
            stones = 0
            while (line := sys.stdin.buffer.readline()).strip() != b"DONE":
                stones += heard.write(line) > 0
            say(quirk.split("|")[1 + stones // 2])
        elif command in ("TURN", "BEGIN", "DONE"):
            taken.add(rest)
            move()
        elif command[0].isdigit():
            taken.add(command[:-2])
        elif command == "END":
            break
        elif command not in ("INFO", "BOARD") or (command, quirk) == ("INFO", "no_info"):
            say("UNKNOWN")
