import json
import re
import resource
import sys


def peak_bytes():
    # On Linux ru_maxrss is inherited across exec, so it would report the benchmark's own peak.
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    with open("/proc/self/status") as status:
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status.read())[1])


def answer(**fields):
    print(json.dumps(fields))
    print(f"\n{peak_bytes()}", file=sys.stderr)
