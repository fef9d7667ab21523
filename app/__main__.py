"""`python -m app` is the `patience` command."""

from app.cli import main

if __name__ == "__main__":
    main()
