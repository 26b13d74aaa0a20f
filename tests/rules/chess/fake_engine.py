"""A UCI program for tests. It notes its process and what it is told, and then behaves as asked."""

import os
import sys
import time
from pathlib import Path

log, behaviour = Path(sys.argv[1]), sys.argv[2]
is_first = not log.exists()
with log.open("a", buffering=1) as notes:
    print("pid", os.getpid(), file=notes)
    for line in sys.stdin:
        notes.write(line)
        command = line.split()[0]
        if command == "uci":
            if behaviour == "mute":
                time.sleep(60)
            print("option name Threads type spin default 8 min 1 max 64")
            print("option name Hash type spin default 2048 min 1 max 4096\nuciok", flush=True)
        elif command == "isready":
            print("readyok", flush=True)
        elif command == "go":
            if behaviour == "hangs":
                time.sleep(60)
            if behaviour == "dies" or (behaviour == "dies once" and is_first):
                sys.exit(1)
            move = {"cheats": "a1a8", "gives up": "(none)"}.get(behaviour, "h2h3")
            print(f"info depth 1 score cp 30\nbestmove {move}", flush=True)
