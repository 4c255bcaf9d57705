"""A program that shoots in order, and on its third move may do what its argument says."""

import json
import os
import sys
import time
from pathlib import Path

MISDEEDS = {
    "none": lambda: None,
    "repeats": lambda: print('{"move": "1 1"}'),
    "chats": lambda: print("thinking\x1b[2J"),
    "mumbles": lambda: print('{"move": {"a": 1}}'),
    "floods": lambda: print("x" * 3_000_000),
    "hangs": lambda: time.sleep(999),
    "dies": lambda: sys.exit(7),
}

if "SIGNATURES" in os.environ:
    (Path(os.environ["SIGNATURES"]) / str(os.getpid())).touch()
assert json.loads(input())["protocol"] == 1
print('{"ready": true}', flush=True)
for request in map(json.loads, sys.stdin):
    if request["new_game"]:
        shots = len(request["view"]["shots"])
    if (view := request["view"])["phase"] == "placing":
        print(json.dumps({"move": view["random_placement"]}), flush=True)
        continue
    if shots == 2 and request["seed"] % 2:
        MISDEEDS[sys.argv[1]]()
    print(json.dumps({"move": divmod(shots, 10)}), flush=True)
    shots += 1
