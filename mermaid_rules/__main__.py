"""`python -m mermaid_rules`."""

from mermaid_rules.cli import main

if __name__ == "__main__":
    main()
