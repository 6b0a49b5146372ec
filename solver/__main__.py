"""`python -m solver` is `wordsearch`."""

from solver.cli import main

if __name__ == "__main__":
    main()
