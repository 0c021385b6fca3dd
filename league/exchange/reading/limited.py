"""Reading a file in a process of its own, since a small workbook or PDF can take any amount of time and memory.

`read_limited` runs this module as a program, which loads the reader by its path. So neither loads Django.
"""

import json
import runpy
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

SECONDS = 30
MEMORY = 1024**3


def read_limited(reader: Path, content: bytes, *limits: int) -> Any:
    """What `read(content, *limits)` in that file returns, by way of JSON.

    A reader returns one word for a fault that it knows. The others are "time", "size" and "damaged".
    """
    command = [sys.executable, "-P", __file__, str(reader), *map(str, limits)]
    try:
        child = subprocess.run(command, input=content, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return "time"
    if child.returncode:
        return "size"  # a library that cannot have the memory that it asks for may abort
    return json.loads(child.stdout)


def main() -> None:
    reader, *limits = sys.argv[1:]
    read = runpy.run_path(reader)["read"]
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    try:
        answer = read(sys.stdin.buffer.read(), *map(int, limits))
    except MemoryError:
        answer = "size"
    except BaseException as error:  # a damaged file can also panic a library in Rust, which is no Exception
        answer = "size" if "limit exceeded" in str(error) else "damaged"
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
