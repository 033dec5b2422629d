"""Where the Android package starts. On a computer, run `hexsight`."""

from mobile.main import run

if __name__ == "__main__":
    run(interfaces=None)
