import sys

from tools.generate.command import main

if __name__ == "__main__":
    sys.exit(main())
