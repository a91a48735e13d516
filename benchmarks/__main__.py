"""Every speed target in one run: `python -m benchmarks [CATALOGUE]`, or `make bench`.

The adviser's target is set on the imported catalogue, so name that if it is installed.
"""

import subprocess
import sys


def main(catalogue: list[str]) -> int:
    missed = []
    for name, *arguments in (
        ["check"],
        ["builder"],
        ["start_up"],
        ["rosters"],
        ["roster_edit"],
        ["star_wars_lists"],
        ["web"],
        ["odds"],
        ["pairing"],
        ["adviser", *catalogue],
        ["simulation"],
    ):
        print(f"\n== {name} ==", flush=True)
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *arguments]):
            missed.append(name)
    print(f"\nMissed a target: {', '.join(missed)}." if missed else "\nEvery target holds.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:2]))
