"""`soccer-train NAME [options]` runs the script NAME."""

import runpy
import sys
from pathlib import Path


def main() -> None:
    scripts = {path.stem: path for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))}
    name = sys.argv.pop(1) if len(sys.argv) > 1 else ""
    if name not in scripts:
        usage = f"usage: soccer-train {{{','.join(scripts)}}} [options]"
        if name in ("-h", "--help"):
            print(usage)
            return
        sys.exit(f"Error: there is no script {name!r}\n{usage}" if name else usage)
    runpy.run_path(str(scripts[name]), run_name="__main__")


if __name__ == "__main__":
    main()
